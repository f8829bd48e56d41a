// Windows that slide over some neighbouring axes of a value.
#pragma once

#include "graph/value.h"
#include "plan/convolution.h"

namespace foothill::graph {

// The windows on the axes from `first` on, as many as `counts` has there. Their elements are new last axes.
Value SlideWindows(const Value& x, size_t first, const Windows& windows, const Shape& counts,
                   double padding = 0);

// The reverse: for each element of an image of this shape, the float32 sum of what all its windows give it.
// Those are on its last axes, and their elements may be broadcast.
Value SumWindows(const Value& elements, const Windows& windows, const Shape& image);

// The operands of the Convolution step. Of the first three, the one that is wanted is missing.
struct ConvolutionInputs {
  Value image;
  Value weight;
  Value features;
  Value bias;
};
Value Convolve(const ConvolutionInputs& inputs, const Convolution::Options& options, const Shape& shape,
               DType dtype);

}  // namespace foothill::graph
