// Random numbers. The seed and the offset pick a stream of Philox, and each element takes the number at its
// flat index.
#pragma once

#include "operators/schema/rules.h"
#include "operators/schema/tensor.h"

namespace foothill::ops {

inline constexpr auto kChance = Between(0, 1);

// 64 bits for each of these flat indices.
inline Value DrawBits(const Value& indices, uint64_t seed, uint64_t offset) {
  return RandomBits(indices, Integer(offset, DType::kU64), Integer(seed, DType::kU64));
}
inline Value DrawBits(const Shape& shape, uint64_t seed, uint64_t offset) {
  return DrawBits(FlatIndices(shape), seed, offset);
}

}  // namespace foothill::ops
