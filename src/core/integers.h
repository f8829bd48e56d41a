// Integer arithmetic for sizes and offsets.
#pragma once

#include <cstdint>

#include "core/error.h"

namespace foothill {

inline constexpr int64_t kKiB = 1024;
inline constexpr int64_t kMiB = 1024 * kKiB;

// For a >= 0 and b > 0. Unlike (a + b - 1) / b, it cannot overflow.
constexpr int64_t CeilDiv(int64_t a, int64_t b) { return a / b + (a % b != 0 ? 1 : 0); }

constexpr int64_t RoundUp(int64_t a, int64_t unit) { return CeilDiv(a, unit) * unit; }

// The length of the fewest equal parts that are at most `most`.
constexpr int64_t EqualPart(int64_t whole, int64_t most) {
  return CeilDiv(whole, CeilDiv(whole, most > 1 ? most : 1));
}

// These two refuse the call if the result does not fit. `what` names the quantity.
inline int64_t CheckedAdd(int64_t a, int64_t b, const char* what) {
  int64_t sum = 0;
  FH_REQUIRE(!__builtin_add_overflow(a, b, &sum), "{} overflows int64: {} + {}", what, a, b);
  return sum;
}

inline int64_t CheckedMul(int64_t a, int64_t b, const char* what) {
  int64_t product = 0;
  FH_REQUIRE(!__builtin_mul_overflow(a, b, &product), "{} overflows int64: {} * {}", what, a, b);
  return product;
}

}  // namespace foothill
