// What one element becomes in another type. docs/operators.md states these rules for users.
// It is all constexpr so that nvcc compiles it for the GPU too.
#pragma once

#include <cmath>
#include <concepts>
#include <limits>
#include <type_traits>

#include "core/dtype.h"
#include "core/small_float.h"

namespace foothill {

// Not `bool`, because a tensor may hold any byte there. Any but 0 is true.
struct Bool {
  uint8_t byte;
};

template <class T>
struct Complex {
  T real;
  T imaginary;
};

template <class T>
concept IsComplex = requires(T value) {
  value.imaginary;
};

template <class T>
concept IsSmallFloat = requires(T value) {
  value.ToFloat();
};

// Calls `visit` with a zero of the C++ type behind `dtype`, which is not hifloat8: that has none.
template <class Visit>
constexpr decltype(auto) WithElementType(DType dtype, Visit visit) {
  // clang-format off
  switch (dtype) {
    case DType::kBool: return visit(Bool{});
    case DType::kU8: return visit(uint8_t{});
    case DType::kU16: return visit(uint16_t{});
    case DType::kU32: return visit(uint32_t{});
    case DType::kU64: return visit(uint64_t{});
    case DType::kI8: return visit(int8_t{});
    case DType::kI16: return visit(int16_t{});
    case DType::kI32: return visit(int32_t{});
    case DType::kI64: return visit(int64_t{});
    case DType::kE5M2: return visit(Float8E5M2{});
    case DType::kE4M3: return visit(Float8E4M3{});
    case DType::kE8M0: return visit(Float8E8M0{});
    case DType::kF16: return visit(Float16{});
    case DType::kBF16: return visit(BFloat16{});
    case DType::kF32: return visit(float{});
    case DType::kF64: return visit(double{});
    case DType::kC32: return visit(Complex<Float16>{});
    case DType::kC64: return visit(Complex<float>{});
    default: return visit(Complex<double>{});
  }
  // clang-format on
}

// Truncates, saturates, and gives 0 for NaN.
template <std::integral To, std::floating_point From>
constexpr To Saturate(From value) {
  using Limits = std::numeric_limits<To>;
  // With no branch, so that a loop of these is vectorized.
  const bool too_large = value >= static_cast<From>(Limits::max());
  const From least = static_cast<From>(Limits::min());
  const From held = too_large || value != value ? From{0} : value < least ? least : value;
  return too_large ? Limits::max() : static_cast<To>(held);
}

// Narrows to the neighbour with an odd last bit, so that a second rounding acts as if it were the only one.
constexpr float RoundToOdd(double value) {
  const auto nearest = static_cast<float>(value);
  if (nearest == value || value != value) return nearest;
  const uint32_t truncated =
      std::bit_cast<uint32_t>(nearest) - ((value < 0 ? nearest < value : nearest > value) ? 1 : 0);
  return std::bit_cast<float>(truncated | 1);
}

template <class To, class From>
constexpr To Convert(From value) {
  if constexpr (std::same_as<To, From>) {
    return value;
  } else if constexpr (IsComplex<To>) {
    using Part = decltype(To::real);
    if constexpr (IsComplex<From>) {
      return {Convert<Part>(value.real), Convert<Part>(value.imaginary)};
    } else {
      return {Convert<Part>(value), Part{}};
    }
  } else if constexpr (IsComplex<From> && std::same_as<To, Bool>) {
    return {static_cast<uint8_t>(Convert<Bool>(value.real).byte | Convert<Bool>(value.imaginary).byte)};
  } else if constexpr (IsComplex<From>) {
    return Convert<To>(value.real);
  } else if constexpr (std::same_as<From, Bool>) {
    return Convert<To>(std::min<uint8_t>(value.byte, 1));
  } else if constexpr (IsSmallFloat<From>) {
    return Convert<To>(value.ToFloat());
  } else if constexpr (std::same_as<To, Bool>) {
    return {static_cast<uint8_t>(value != 0)};
  } else if constexpr (IsSmallFloat<To> && sizeof(To) == 1 && std::same_as<From, double>) {
    return To::FromFloat(RoundToOdd(value));
  } else if constexpr (IsSmallFloat<To>) {
    return To::FromFloat(static_cast<float>(value));
  } else if constexpr (std::floating_point<From> && std::integral<To>) {
    // The chip reaches the narrow integers through a wide one, whose low bits it keeps.
    using Wide = std::conditional_t<std::same_as<To, uint8_t>, int64_t, int32_t>;
    return static_cast<To>(Saturate<std::conditional_t<(sizeof(To) < 4), Wide, To>>(value));
  } else {
    return static_cast<To>(value);  // NOLINT(bugprone-signed-char-misuse): int8 is a number here.
  }
}

}  // namespace foothill
