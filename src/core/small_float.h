// The floating-point formats that C++ lacks, as bit patterns that convert to and from float.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace foothill {

inline constexpr int kFloatFractionBits = 23;
inline constexpr uint32_t kFloatBias = 127;
inline constexpr uint32_t kFloatSign = 0x80000000;
inline constexpr uint32_t kFloatInfinity = 0x7F800000;
inline constexpr uint32_t kFloatQuietNan = 0x7FC00000;

// Drops the low `shift` bits, rounding to nearest with ties to even.
constexpr uint32_t ShiftRounding(uint32_t bits, int shift) {
  return (bits + (1U << (shift - 1)) - 1 + ((bits >> shift) & 1)) >> shift;
}

// A sign, then kExponent and kFraction bits. A format with no infinity has one NaN, all ones, and it takes
// the overflows. A NaN keeps its sign and the top of its payload and becomes quiet, as in hardware.
template <class Bits, int kExponent, int kFraction, bool kHasInfinity>
struct SmallFloat {
  static constexpr int kShift = kFloatFractionBits - kFraction;
  static constexpr int kSignShift = 31 - kExponent - kFraction;
  static constexpr uint32_t kAllOnes = (1U << (kExponent + kFraction)) - 1;
  static constexpr uint32_t kOverflow = kHasInfinity ? kAllOnes >> kFraction << kFraction : kAllOnes;
  static constexpr uint32_t kRebias = (kFloatBias - ((1U << (kExponent - 1)) - 1)) << kFloatFractionBits;
  static constexpr uint32_t kLeastNormal = kRebias + (1U << kFloatFractionBits);
  // The last place of this float is worth one subnormal step, so adding to it rounds to such steps.
  static constexpr uint32_t kSubnormalAnchor = kLeastNormal + (uint32_t{kShift} << kFloatFractionBits);

  static constexpr SmallFloat FromFloat(float value) {
    const uint32_t sign = std::bit_cast<uint32_t>(value) & kFloatSign;
    const uint32_t size = std::bit_cast<uint32_t>(value) ^ sign;
    uint32_t result = 0;
    if (size > kFloatInfinity) {
      result = kOverflow | (((size | kFloatQuietNan) >> kShift) & kAllOnes);
    } else if (size < kLeastNormal) {
      const float anchored = std::bit_cast<float>(size) + std::bit_cast<float>(kSubnormalAnchor);
      result = std::bit_cast<uint32_t>(anchored) - kSubnormalAnchor;
    } else {
      result = std::min(ShiftRounding(size - kRebias, kShift), uint32_t{kOverflow});
    }
    return {static_cast<Bits>(result | (sign >> kSignShift))};
  }

  constexpr float ToFloat() const {
    const uint32_t size = bits & kAllOnes;
    uint32_t result = (size << kShift) + kRebias;
    if (size >= kOverflow) {
      result = kHasInfinity && size == kOverflow ? kFloatInfinity : kFloatQuietNan | (size << kShift);
    } else if (size < (1U << kFraction)) {
      const auto anchored = std::bit_cast<float>(kSubnormalAnchor + size);
      result = std::bit_cast<uint32_t>(anchored - std::bit_cast<float>(kSubnormalAnchor));
    }
    return std::bit_cast<float>(result | ((bits ^ size) << kSignShift));
  }

  Bits bits;
};

using Float16 = SmallFloat<uint16_t, 5, 10, true>;
using Float8E5M2 = SmallFloat<uint8_t, 5, 2, true>;
using Float8E4M3 = SmallFloat<uint8_t, 4, 3, false>;

// The top half of a float.
struct BFloat16 {
  static constexpr uint32_t kQuietBit = 0x40;

  static constexpr BFloat16 FromFloat(float value) {
    const auto bits = std::bit_cast<uint32_t>(value);
    const bool is_nan = (bits & ~kFloatSign) > kFloatInfinity;
    return {static_cast<uint16_t>(is_nan ? (bits >> 16) | kQuietBit : ShiftRounding(bits, 16))};
  }

  constexpr float ToFloat() const { return std::bit_cast<float>(uint32_t{bits} << 16); }

  uint16_t bits;
};

// 2^(bits - 127), or NaN for 255. It has no sign and no zero: the sign is dropped, and zero becomes the
// least value. A tie rounds up, since the one significant bit is always odd.
struct Float8E8M0 {
  static constexpr uint32_t kNan = 0xFF;
  static constexpr uint32_t kLeast = 1U << (kFloatFractionBits - 1);  // 2^-127, a subnormal float.

  static constexpr Float8E8M0 FromFloat(float value) {
    const uint32_t size = std::bit_cast<uint32_t>(value) & ~kFloatSign;
    if (size < kLeast + kLeast / 2) return {0};
    return {static_cast<uint8_t>(std::min((size + kLeast) >> kFloatFractionBits, uint32_t{kNan}))};
  }

  constexpr float ToFloat() const {
    if (bits == kNan) return std::bit_cast<float>(kFloatQuietNan);
    return std::bit_cast<float>(std::max(uint32_t{bits} << kFloatFractionBits, uint32_t{kLeast}));
  }

  uint8_t bits;
};

}  // namespace foothill
