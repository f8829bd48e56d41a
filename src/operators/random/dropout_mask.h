// The mask of a dropout: a bit for each element in row-major order, the lowest first. A 1 keeps its element.
#pragma once

#include "core/integers.h"
#include "operators/schema/tensor.h"

namespace foothill::ops {

// The bytes that have the bits for this shape.
inline Value BitsOfMask(const Tensor& mask, const Shape& shape) {
  FH_REQUIRE(Size(shape) <= kMaxBytes && CeilDiv(Size(shape), 8) <= mask.size(),
             "{} has {} bytes, which are too few for a bit for each of {}", mask.name, mask.size(), shape);
  return Slice(Flatten(mask), 0, 0, CeilDiv(Size(shape), 8));
}

}  // namespace foothill::ops
