// The values that one thread of the interpreter holds, and the arithmetic on them.
#pragma once

#ifdef __CUDACC__
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#endif

#include "backends/cuda/kernels/convert.h"
#include "plan/combiners.h"

namespace foothill::cuda {

inline constexpr int kLanes = 8;

template <class T>
inline constexpr int kLanesOf = sizeof(T) == 8 ? kLanes / 2 : kLanes;

// Eight values of up to 32 bits, or four of 64. A value that is the same all along a row is single, and fills
// them all.
struct Lanes {
  template <class T>
  using Bits =
      std::conditional_t<sizeof(T) == 1, uint8_t, std::conditional_t<sizeof(T) == 2, uint16_t, uint32_t>>;

  template <class T>
  static FH_DEVICE Lanes Of(T value) {
    return From<kLanesOf<T>>([value](int) { return value; });
  }

  // Four narrow values are repeated, so that a single stays one.
  template <int kCount, class Make>
  static FH_DEVICE Lanes From(Make make) {
    using T = decltype(make(0));
    constexpr int kMade = std::min(kCount, kLanesOf<T>);
    Lanes lanes;
    FH_UNROLL
    for (int k = 0; k < kMade; ++k) {
      if constexpr (sizeof(T) == 8) {
        const auto bits = std::bit_cast<uint64_t>(make(k));
        lanes.words[2 * k] = static_cast<uint32_t>(bits);
        lanes.words[2 * k + 1] = static_cast<uint32_t>(bits >> 32);
      } else {
        lanes.words[k] = lanes.words[(k + kMade) % kLanes] = std::bit_cast<Bits<T>>(make(k));
      }
    }
    return lanes;
  }

  template <class T>
  FH_DEVICE T Get(int k) const {
    if constexpr (sizeof(T) == 8) {
      return std::bit_cast<T>(words[2 * k] | uint64_t{words[2 * k + 1]} << 32);
    } else {
      return std::bit_cast<T>(static_cast<Bits<T>>(words[k]));
    }
  }

  std::array<uint32_t, kLanes> words;
};

template <class Visit, size_t... kEach>
FH_DEVICE void WithOneOf(int number, Visit& visit, std::index_sequence<kEach...> /*numbers*/) {
  static_cast<void>(((number == kEach && (visit(std::integral_constant<size_t, kEach>()), true)) || ...));
}

// Calls visit with the number as a constant. The compiler makes a table of jumps of this.
template <size_t kCount, class Visit>
FH_DEVICE void WithConstant(int number, Visit visit) {
  WithOneOf(number, visit, std::make_index_sequence<kCount>());
}

// ---- Primitives. Those of complex numbers are left to the host.

inline constexpr size_t kRealTypes = primitives::kComputeDTypes.size() - 1;

// Each primitive in each type that it has.
struct Variant {
  uint8_t primitive;
  uint8_t type;

  bool operator==(const Variant&) const = default;
};

inline constexpr auto kVariants = [] {
  std::pair<std::array<Variant, 256>, size_t> list{};
  for (uint8_t primitive = 0; primitive < uint8_t{primitives::kFacts.size()}; ++primitive) {
    for (uint8_t type = 0; type < kRealTypes; ++type) {
      if (primitives::kFacts[primitive].dtypes.contains(primitives::kComputeDTypes[type]))
        list.first[list.second++] = {primitive, type};
    }
  }
  return list;
}();
inline constexpr size_t kVariantCount = kVariants.second;

template <size_t kVariant>
using PrimitiveOf = std::tuple_element_t<kVariants.first[kVariant].primitive, primitives::All>;
template <size_t kVariant>
using TypeOf = std::tuple_element_t<kVariants.first[kVariant].type, primitives::ComputeTypes>;

template <class P, class First, class T>
FH_DEVICE auto Compute(First a, T b, T c) {
  if constexpr (P::kArity == 1) return P::Of(a);
  if constexpr (P::kArity == 2) return P::Of(a, b);
  if constexpr (P::kArity == 3) return P::Of(a, b, c);
}

// One copy of a long function serves all the lanes.
template <class P, class T>
FH_DEVICE_CALL T ComputeLong(T a, T b, T c) {
  return Compute<P>(a, b, c);
}

template <class P, class T>
FH_DEVICE Lanes ApplyPrimitive(const Lanes& a, const Lanes& b, const Lanes& c, bool is_single) {
  constexpr bool kIsLong = P::kCost >= 16 || (P::kCost > 1 && sizeof(T) == 8);
  const auto lane = [&](int k) {
    const auto first = a.Get<primitives::Argument<P, T, 0>>(k);
    const T second = P::kArity > 1 ? b.Get<T>(k) : T{};
    const T third = P::kArity > 2 ? c.Get<T>(k) : T{};
    if constexpr (kIsLong) return ComputeLong<P>(first, second, third);
    if constexpr (!kIsLong) return Compute<P>(first, second, third);
  };
  if (P::kCost > 1 && is_single) return Lanes::Of(lane(0));
  return Lanes::From<kLanesOf<T>>(lane);
}

// ---- Conversions.

// The pairs that have code of their own.
struct Conversion {
  DType from;
  DType to;

  bool operator==(const Conversion&) const = default;
};
inline constexpr std::array<Conversion, 18> kUsualConversions = {{
    {DType::kF16, DType::kF32},
    {DType::kF32, DType::kF16},
    {DType::kBF16, DType::kF32},
    {DType::kF32, DType::kBF16},
    {DType::kF64, DType::kF32},
    {DType::kF32, DType::kF64},
    {DType::kI32, DType::kF32},
    {DType::kF32, DType::kI32},
    {DType::kI64, DType::kF32},
    {DType::kF32, DType::kI64},
    {DType::kI32, DType::kI64},
    {DType::kI64, DType::kI32},
    {DType::kBool, DType::kF32},
    {DType::kF32, DType::kBool},
    {DType::kBool, DType::kI32},
    {DType::kI32, DType::kBool},
    {DType::kBool, DType::kI64},
    {DType::kU8, DType::kF32},
}};

// The type behind a dtype.
template <DType kDType>
using ElementOf = std::tuple_element_t<
    static_cast<size_t>(kDType),
    std::tuple<Bool, uint8_t, uint16_t, uint32_t, uint64_t, int8_t, int16_t, int32_t, int64_t, void,
               Float8E5M2, Float8E4M3, Float8E8M0, Float16, BFloat16, float, double>>;
template <size_t kPair>
using FromOf = ElementOf<kUsualConversions[kPair].from>;
template <size_t kPair>
using ToOf = ElementOf<kUsualConversions[kPair].to>;

// The same as Convert, but for which NaN it gives.
template <class To, class From>
FH_DEVICE To ConvertInHardware(From value) {
#ifdef __CUDACC__
  if constexpr (std::same_as<From, Float16>) return __half2float(__ushort_as_half(value.bits));
  if constexpr (std::same_as<To, Float16>) return {__half_as_ushort(__float2half_rn(value))};
  if constexpr (std::same_as<To, BFloat16>) return {__bfloat16_as_ushort(__float2bfloat16_rn(value))};
  if constexpr (!std::same_as<From, Float16> && !IsSmallFloat<To>)
#endif
    return Convert<To>(value);
}

// False if it has done nothing, since a NaN must keep its payload.
template <class To, class From>
FH_DEVICE bool ConvertUsual(Lanes& lanes) {
  const Lanes converted =
      Lanes::From<kLanesOf<From>>([&](int k) { return ConvertInHardware<To>(lanes.Get<From>(k)); });
  if constexpr (std::same_as<From, Float16> || IsSmallFloat<To>) {
    const Lanes& floats = IsSmallFloat<To> ? lanes : converted;
    bool has_nan = false;
    FH_UNROLL
    for (int k = 0; k < kLanes; ++k) has_nan |= floats.Get<float>(k) != floats.Get<float>(k);
    if (has_nan) return false;
  }
  lanes = converted;
  return true;
}

FH_DEVICE_CALL Lanes ConvertAny(Lanes lanes, Conversion pair) {
  const auto is_wide = [](DType dtype) {
    return dtype == DType::kU64 || dtype == DType::kI64 || dtype == DType::kF64;
  };
  std::array<uint64_t, kLanes> results;
  FH_UNROLL
  for (int k = 0; k < kLanes; ++k) {
    const uint64_t bits = is_wide(pair.from) ? lanes.Get<uint64_t>(k % 4) : lanes.words[k];
    results[k] = k >= 4 && (is_wide(pair.from) || is_wide(pair.to))
                     ? results[k % 4]
                     : ConvertElement(pair.from, pair.to, {{bits}}).items[0];
  }
  if (is_wide(pair.to)) return Lanes::From<4>([&](int k) { return results[k]; });
  return Lanes::From<kLanes>([&](int k) { return static_cast<uint32_t>(results[k]); });
}

}  // namespace foothill::cuda
