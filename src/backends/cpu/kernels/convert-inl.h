// A plain loop for each pair of types. Those of the common pairs are compiled, and so vectorized, for every
// target.
#include "core/convert.h"

#include "backends/cpu/kernels/dispatch.h"
#include "backends/cpu/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

template <class T, class... Types>
constexpr bool kIsOneOf = (std::same_as<T, Types> || ...);
template <class T>
constexpr bool kIsCommon = kIsOneOf<T, Bool, uint8_t, int8_t, int16_t, int32_t, int64_t, float, double>;

template <class From, class Function>
HWY_INLINE void Transform(const Byte* __restrict from, Byte* __restrict to, int64_t count,
                          Function function) {
  for (int64_t i = 0; i < count; ++i) {
    From value;
    std::memcpy(&value, from + i * sizeof(From), sizeof(From));
    const auto result = function(value);
    std::memcpy(to + i * sizeof(result), &result, sizeof(result));
  }
}

// Right, and true, if every value fits in int32. It is several times as quick as to saturate each.
template <class To, class Float>
HWY_INLINE bool TruncateSmall(const Byte* from, Byte* to, int64_t count) {
  // Floats of one sign are ordered as their bits are, and NaN comes last.
  using Bits = hwy::MakeSigned<Float>;
  constexpr Bits kMost = std::bit_cast<Bits>(Float{0x1p31}) - 1;
  Bits any_too_large = 0;
  Transform<Bits>(from, to, count, [&any_too_large](Bits bits) HWY_ATTR {
    const Bits too_large = (bits & std::numeric_limits<Bits>::max()) > kMost ? -1 : 0;
    any_too_large |= too_large;
    return static_cast<To>(static_cast<int32_t>(std::bit_cast<Float>(bits & ~too_large)));
  });
  return any_too_large == 0;
}

template <class To, class From>
[[gnu::flatten]] void ConvertArray(const Byte* from, Byte* to, int64_t count) {
  if constexpr (std::floating_point<From> && std::integral<To> && kIsCommon<To>) {
    if (TruncateSmall<To, From>(from, to, count)) return;
  }
  Transform<From>(from, to, count, [](From value) HWY_ATTR { return Convert<To>(value); });
}

// For these, two loops that meet in float32 give the same result. A float64 would be rounded twice on its way
// to 8 bits.
template <class To, class From>
constexpr bool GoesThroughFloat() {
  if (kIsOneOf<float, To, From> || IsComplex<To> || IsComplex<From>) return false;
  if (kIsOneOf<To, Float16, BFloat16> || kIsOneOf<From, Float16, BFloat16>) return true;
  return (IsSmallFloat<To> || IsSmallFloat<From>)&&!kIsOneOf<From, To, double>;
}

// Only the target that every processor has gives the rare pairs. VBMI helps only to pack bytes.
template <class To, class From>
constexpr bool HasLoop() {
  if (HWY_TARGET == HWY_STATIC_TARGET) return !GoesThroughFloat<To, From>();
  return kIsCommon<From> && kIsCommon<To> && (!FH_VBMI || (sizeof(To) == 1 && sizeof(From) > 1));
}

ConvertLoop FindLoop(DType from, DType to) {
  return WithElementType(from, [to]<class From>(From) {
    return WithElementType(to, []<class To>(To) -> ConvertLoop {
      if constexpr (HasLoop<To, From>()) return &ConvertArray<To, From>;
      return nullptr;
    });
  });
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(FindLoop);

namespace {

ConvertLoop BestLoop(DType from, DType to) {
  if (const ConvertLoop halves = FindHalfConverter(from, to)) return halves;
  return FH_FIND_BEST(FindLoop, from, to);
}

}  // namespace

Converter::Converter(DType from, DType to)
    : from_width_(Width(from)), to_width_(Width(to)), first_(BestLoop(from, to)), second_(nullptr) {
  if (first_ != nullptr) return;
  first_ = BestLoop(from, DType::kF32);
  second_ = BestLoop(DType::kF32, to);
}

void Converter::operator()(const Byte* from, Byte* to, int64_t count) const {
  if (second_ == nullptr) return first_(from, to, count);
  constexpr int64_t kAtOnce = 1024;
  alignas(kCacheLine) std::array<Byte, kAtOnce * sizeof(float)> floats;
  for (int64_t done = 0; done < count; done += kAtOnce) {
    first_(from + done * from_width_, floats.data(), std::min(kAtOnce, count - done));
    second_(floats.data(), to + done * to_width_, std::min(kAtOnce, count - done));
  }
}

}  // namespace foothill::cpu
#endif
