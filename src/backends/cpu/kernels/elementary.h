// The C library's functions of a float32, in forms that have no branch and so vectorize. A form serves the
// arguments that it Covers, and the library serves the rest.
#pragma once

#include <numbers>

#include "plan/primitives.h"

namespace foothill::cpu::elementary {

using primitives::Polynomial;

inline constexpr float kInfinite = std::numeric_limits<float>::infinity();
inline constexpr float kPi = std::numbers::pi_v<float>;
inline constexpr float kLn2 = std::numbers::ln2_v<float>;

template <class P, class... Floats>
bool Covers(P /*primitive*/, Floats... /*arguments*/) {
  return true;
}

// Unlike &&, it is no branch.
inline bool Both(bool a, bool b) { return a & b; }

// ---- Logarithms.

// x is 2^exponent * e^rest, and the second factor is within sqrt(2) of 1.
struct Logarithm {
  explicit Logarithm(float x) {
    constexpr uint32_t kRootOfHalf = 0x3F35'04F3;
    const bool is_subnormal = x < std::numeric_limits<float>::min();
    const uint32_t bits = std::bit_cast<uint32_t>(x * (is_subnormal ? 0x1p23F : 1)) - kRootOfHalf;
    exponent = static_cast<float>(static_cast<int32_t>(bits) >> 23) - (is_subnormal ? 23.F : 0);
    // The series of 2 atanh(s), whose first term is f - s f.
    const float f = std::bit_cast<float>((bits & 0x7F'FFFF) + kRootOfHalf) - 1;
    const float s = f / (2 + f);
    rest = f - s * (f - s * s * Polynomial(s * s, 2. / 3, 2. / 5, 2. / 7, 2. / 9));
    rest = x < kInfinite ? rest : x;
    rest = x == 0 ? -kInfinite : rest;
    rest = x < 0 ? std::numeric_limits<float>::quiet_NaN() : rest;
  }

  float exponent;
  float rest;
};

inline float Of(primitives::Log /*primitive*/, float x) {
  const Logarithm log(x);
  return log.exponent * kLn2 + log.rest;
}

inline float Of(primitives::Log2 /*primitive*/, float x) {
  const Logarithm log(x);
  return log.exponent + log.rest * std::numbers::log2e_v<float>;
}

// The first part of log10(2) is so short that its product is exact, and so are the powers of ten.
inline float Of(primitives::Log10 /*primitive*/, float x) {
  constexpr float kHigh = 0x1.344p-2;
  constexpr float kLow = std::numbers::ln2 - kHigh * std::numbers::ln10;
  const Logarithm log(x);
  // Of two products in a sum, the copies of a loop may fuse different ones. The zero leaves no choice.
  const float high = log.exponent * kHigh + 0;
  return high + (log.exponent * kLow + log.rest) * std::numbers::log10e_v<float>;
}

// The second term gives back what the sum has lost.
inline float Of(primitives::Log1p /*primitive*/, float x) {
  const float sum = 1 + x;
  const float lost = (x - (sum - 1)) / sum;
  return std::copysign(Of(primitives::Log(), sum) + (lost == lost ? lost : 0), x);
}

// ---- Exponentials.

inline float Of(primitives::Expm1 /*primitive*/, float x) {
  const float series = x + x * x *
                               Polynomial(x, 1. / 2, 1. / 6, 1. / 24, 1. / 120, 1. / 720, 1. / 5040,
                                          1. / 40320, 1. / 362880, 1. / 3628800);
  const float difference = primitives::Exp::Of(x) - 1;
  return std::copysign(std::abs(x) < 1 ? series : difference, x);
}

inline float Of(primitives::Exp2 /*primitive*/, float x) {
  // As in Exp, the sum has an integer in its low bits, which goes into the exponents of two factors.
  constexpr float kShift = 0x1.8p23F + 254;
  x = x > 160 ? 160 : x;
  x = x < -160 ? -160 : x;
  const float shifted = x + kShift;
  const auto exponents = std::bit_cast<uint32_t>(shifted);
  const uint32_t half = exponents >> 1;
  const float r = (x - (shifted - kShift)) * kLn2;
  return Polynomial(r, 1, 1, 1. / 2, 1. / 6, 1. / 24, 1. / 120, 1. / 720, 1. / 5040) *
         std::bit_cast<float>(half << 23) * std::bit_cast<float>((exponents - half) << 23);
}

// ---- Hyperbolic functions.

inline float Of(primitives::Tanh /*primitive*/, float x) {
  const float grown = Of(primitives::Expm1(), 2 * (std::abs(x) > 10 ? 10 : std::abs(x)));
  return std::copysign(grown / (grown + 2), x);
}

// Their results stay finite a little longer than the power does.
inline bool Covers(primitives::Sinh /*primitive*/, float x) { return !(std::abs(x) > 88); }
inline bool Covers(primitives::Cosh /*primitive*/, float x) { return !(std::abs(x) > 88); }

inline float Of(primitives::Sinh /*primitive*/, float x) {
  const float grown = Of(primitives::Expm1(), std::abs(x));
  return std::copysign((grown + grown / (grown + 1)) / 2, x);
}

inline float Of(primitives::Cosh /*primitive*/, float x) {
  const float power = primitives::Exp::Of(std::abs(x));
  return power / 2 + 0.5F / power;
}

// The square must be finite.
inline bool Covers(primitives::Asinh /*primitive*/, float x) { return !(std::abs(x) > 0x1p60F); }
inline bool Covers(primitives::Acosh /*primitive*/, float x) { return !(x > 0x1p60F); }

inline float Of(primitives::Asinh /*primitive*/, float x) {
  return std::copysign(Of(primitives::Log1p(), std::abs(x) + x * x / (1 + std::sqrt(1 + x * x))), x);
}

inline float Of(primitives::Acosh /*primitive*/, float x) {
  return Of(primitives::Log1p(), x - 1 + std::sqrt((x - 1) * (std::abs(x) + 1)));
}

inline float Of(primitives::Atanh /*primitive*/, float x) {
  return std::copysign(Of(primitives::Log1p(), 2 * std::abs(x) / (1 - std::abs(x))) / 2, x);
}

// ---- Trigonometry.

// x is some quarter turns and a rest, of which these are the sine and the cosine.
struct Turn {
  static bool Covers(float x) { return std::abs(x) <= 0x1p24F; }

  explicit Turn(float x) {
    // The first part of pi / 2 is so short that its product is exact.
    constexpr double kHigh = 0x1.921fb54p0;
    constexpr double kLow = 0x1.10b4611a62633p-30;
    constexpr double kShift = 0x1.8p52;
    const double whole = x * (2 * std::numbers::inv_pi) + kShift - kShift;
    const auto rest = static_cast<float>(x - whole * kHigh - whole * kLow);
    const float square = rest * rest;
    quarters = static_cast<int32_t>(whole);
    sine = rest * Polynomial(square, 1, -1. / 6, 1. / 120, -1. / 5040, 1. / 362880);
    cosine = Polynomial(square, 1, -1. / 2, 1. / 24, -1. / 720, 1. / 40320, -1. / 3628800);
  }

  float SineAfter(uint32_t more_quarters) const {
    const uint32_t all = quarters + more_quarters;
    return std::bit_cast<float>(std::bit_cast<uint32_t>((all & 1) != 0 ? cosine : sine) ^ (all & 2) << 30);
  }

  uint32_t quarters;
  float sine;
  float cosine;
};

inline bool Covers(primitives::Sin /*primitive*/, float x) { return Turn::Covers(x); }
inline bool Covers(primitives::Cos /*primitive*/, float x) { return Turn::Covers(x); }
inline bool Covers(primitives::Tan /*primitive*/, float x) { return Turn::Covers(x); }

inline float Of(primitives::Sin /*primitive*/, float x) { return Turn(x).SineAfter(0); }
inline float Of(primitives::Cos /*primitive*/, float x) { return Turn(x).SineAfter(1); }

inline float Of(primitives::Tan /*primitive*/, float x) {
  const Turn turn(x);
  return turn.SineAfter(0) / turn.SineAfter(1);
}

// The sum of the two must be finite.
inline bool Covers(primitives::Atan2 /*primitive*/, float y, float x) {
  return Both(!(std::abs(y) > 0x1p126F), !(std::abs(x) > 0x1p126F));
}

// The series gives the angle from the nearest axis or diagonal.
inline float Of(primitives::Atan2 /*primitive*/, float y, float x) {
  const bool is_steep = std::abs(y) > std::abs(x);
  const float lesser = std::abs(is_steep ? x : y);
  const float greater = std::abs(is_steep ? y : x);
  const bool is_diagonal = 2 * lesser > greater;
  const float below = greater + (is_diagonal ? lesser : 0);
  const float t = (lesser - (is_diagonal ? greater : 0)) / (below == 0 ? 1 : below);
  // It ends in a sum, since a last product would be fused with what follows in only some copies of the loop.
  const float near = t + t * (t * t *
                              Polynomial(t * t, -1. / 3, 1. / 5, -1. / 7, 1. / 9, -1. / 11, 1. / 13, -1. / 15,
                                         1. / 17, -1. / 19, 1. / 21));
  float angle = near + (is_diagonal ? kPi / 4 : 0);
  angle = is_steep ? kPi / 2 - angle : angle;
  return std::copysign(std::bit_cast<int32_t>(x) < 0 ? kPi - angle : angle, y);
}

// ---- The error function.

inline float Of(primitives::Erfc /*primitive*/, float x) {
  const float a = std::abs(x) > 10.5F ? 10.5F : std::abs(x);
  // A least-squares fit of (1 + 2 a) exp(a^2) erfc(a), which is nearly constant.
  const float fit = Polynomial((a - 2) / (a + 2), 1.2769784, -0.09276402, -0.1660312, 0.16405608, -0.05420617,
                               -0.008063729, 0.008636289, 0.0013210599, -0.0012330058, -0.00040509182);
  // The power would magnify the rounding of a^2, so it takes a square that is exact.
  const auto high = std::bit_cast<float>(std::bit_cast<uint32_t>(a) & ~0xFFFU);
  const float rest = (high - a) * (high + a);
  const float mended = fit + fit * rest * Polynomial(rest, 1, 1. / 2, 1. / 6, 1. / 24);
  const float tail = mended / (1 + 2 * a) * primitives::Exp::Of(-high * high);
  return x < 0 ? 2 - tail : tail;
}

inline float Of(primitives::Erf /*primitive*/, float x) {
  const float series = x * (2 * std::numbers::inv_sqrtpi_v<float>)*Polynomial(
                               x * x, 1, -1. / 3, 1. / 10, -1. / 42, 1. / 216, -1. / 1320, 1. / 9360,
                               -1. / 75600, 1. / 685440, -1. / 6894720);
  // Beyond 4 the result is 1, and the tail would only grow subnormal, and so slow.
  const float from_tail = 1 - Of(primitives::Erfc(), std::abs(x) > 4 ? 4 : std::abs(x));
  return std::copysign(std::abs(x) < 0.875F ? series : from_tail, x);
}

inline float Of(primitives::Erfinv /*primitive*/, float x) {
  return primitives::Erfinv::Given(x, -Of(primitives::Log(), (1 - x) * (1 + x)));
}

// ---- Remainders. With so short a quotient, doubles are exact.

inline bool Covers(primitives::Fmod /*primitive*/, float a, float b) {
  return Both(std::abs(a) < std::abs(b) * 0x1p28F, std::abs(b) < kInfinite);
}

inline float Of(primitives::Fmod /*primitive*/, float a, float b) {
  const double quotient = static_cast<int32_t>(double{a} / b);
  return std::copysign(static_cast<float>(a - quotient * b), a);
}

template <class P, class T>
concept Has = std::same_as<T, float> &&(
    requires(T x) { Of(P(), x); } || requires(T x) { Of(P(), x, x); });

}  // namespace foothill::cpu::elementary
