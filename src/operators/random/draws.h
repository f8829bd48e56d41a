// Random numbers. The seed and the offset pick a stream of Philox, and each element takes the number at its
// flat index.
#pragma once

#include <cmath>

#include "operators/schema/checks.h"

namespace foothill::ops {

inline constexpr auto kChance = Between(0, 1);
inline constexpr Support kGeneratorState = Takes({DType::kI64, DType::kU64});

class Draws {
 public:
  Draws(uint64_t seed, uint64_t offset)
      : seed_(Integer(seed, DType::kU64)), offset_(Integer(offset, DType::kU64)) {}
  // In a captured graph, each replay reads the two anew.
  Draws(const Tensor& seed, const Tensor& offset, uint64_t more)
      : seed_(AsType(AsScalar(seed), DType::kU64)),
        offset_(AsType(AsScalar(offset), DType::kU64) + Integer(more, DType::kU64)) {}

  // 64 bits for each of these positions. Position i has the words 2i and 2i + 1.
  Value Bits(const Value& positions) const { return RandomBits(positions, offset_, seed_); }
  Value Bits(const Shape& shape) const { return Bits(FlatIndices(shape)); }
  // A word for each element, in the low half.
  Value Words(const Shape& shape) const {
    const Value index = FlatIndices(shape);
    return Bits(index >> 1) >> AsType((index & 1) << 5, DType::kU64);
  }

 private:
  Value seed_;
  Value offset_;
};

// Of a float32 from 0 to below 1, as on the chip.
inline constexpr int kDrawnDigits = 23;

// Whether the number that a word gives is below a chance. Bernoulli and dropout share this, and so their
// masks.
inline Value IsBelow(const Value& words, double chance) {
  return (AsType(words, DType::kI32) & ((1 << kDrawnDigits) - 1)) <
         std::ceil(std::ldexp(chance, kDrawnDigits));
}

}  // namespace foothill::ops
