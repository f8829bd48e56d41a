// The formulas of the greatest of each window of an image, and of the way back from its index.
#pragma once

#include "operators/images/windows.h"

namespace foothill::ops {

struct Pooled {
  Value values;
  Value indices;  // Each is the flat index, in its own image, of the first of the greatest.
};

// The last axes of `counts` are the numbers of windows.
Value MaxPool(const Value& image, const Windows& windows, const Shape& counts);
Pooled MaxPoolWithIndices(const Value& image, const Windows& windows, const Shape& counts);
// With even windows on so many axes.
Pooled AdaptiveMaxPool(const Value& image, size_t axes, const Shape& counts);

// Images of zeros on the last `axes` of this shape, with the values at their indices.
Value Unpool(const Value& values, const Value& indices, size_t axes, const Shape& shape, Combiner combiner);

}  // namespace foothill::ops
