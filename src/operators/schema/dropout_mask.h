// The mask of a dropout: a bit for each element in row-major order, the lowest first. A 1 keeps its element.
#pragma once

#include "operators/schema/store.h"

namespace foothill::ops {

// A byte for each element of this shape, which is not zero if the mask keeps it.
View UnpackMask(const Tensor& mask, const Shape& shape);

// The reverse, for dense bools that fill whole bytes.
void PackMask(Call& call, const View& keeps, const View& mask);

}  // namespace foothill::ops
