// The mask of a dropout: a bit for each element in row-major order, the lowest first. A 1 keeps its element.
#pragma once

#include "core/integers.h"
#include "operators/schema/tensor.h"

namespace foothill::ops {

// Both treat eight bytes as one number, and let a product move each bit to its place.

// A byte for each element of this shape, which is not zero if the mask keeps it.
inline Value UnpackMask(const Tensor& mask, const Shape& shape) {
  FH_REQUIRE(Size(shape) <= kMaxBytes && CeilDiv(Size(shape), 8) <= mask.size(),
             "{} has {} bytes, which are too few for a bit for each of {}", mask.name, mask.size(), shape);
  const Value bytes = AsType(Slice(Flatten(mask), 0, 0, CeilDiv(Size(shape), 8)), DType::kU64);
  const Value spread =
      (bytes * Integer(0x0101'0101'0101'0101, DType::kU64)) & Integer(0x8040'2010'0804'0201, DType::kU64);
  return Reshape(Slice(Flatten(BitCast(spread, DType::kU8)), 0, 0, Size(shape)), shape);
}

// The reverse, for bools that fill whole bytes.
inline Value PackMask(const Value& keeps) {
  const Value words = BitCast(Reshape(keeps, {keeps.size() / 8, 8}), DType::kU64);
  return Select(BitCast(words * Integer(0x0102'0408'1020'4080, DType::kU64), DType::kU8), -1, 7);
}

}  // namespace foothill::ops
