// Converts between float32 and the two 16-bit floats, bit for bit as core/small_float.h does.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/kernels/halves.cc"
#include <hwy/foreach_target.h>

#include "core/small_float.h"
#include "cpu/kernels/dispatch.h"
#include "cpu/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

using Words = hn::ScalableTag<uint32_t>;
using Halves = hn::Rebind<uint16_t, Words>;
constexpr int64_t kLanes = kVector / 4;

// The last, partial vector goes through buffers.
template <int64_t kFromWidth, int64_t kToWidth, auto kConvert, int64_t kAhead = 0>
void ConvertVectors(const Byte* from, Byte* to, int64_t count) {
  const auto convert = [](const Byte* source, Byte* target) HWY_ATTR {
    StoreBytes(hn::BitCast(BytesTag<kLanes * kToWidth>(), kConvert(LoadBytes<kLanes * kFromWidth>(source))),
               target);
  };
  const int64_t whole = count / kLanes * kLanes;
  ForEachRow(from, to, {count / kLanes, kLanes * kFromWidth, kLanes * kToWidth},
             [=](const Byte* source, Byte* target) HWY_ATTR {
               if constexpr (kAhead > 0) __builtin_prefetch(source + kAhead);
               convert(source, target);
             });
  if (whole == count) return;
  std::array<Byte, kVector> source{};
  std::array<Byte, kVector> target;
  std::memcpy(source.data(), from + whole * kFromWidth, (count - whole) * kFromWidth);
  convert(source.data(), target.data());
  std::memcpy(to + whole * kToWidth, target.data(), (count - whole) * kToWidth);
}

HWY_INLINE auto WidenBFloat(Bytes<kVector / 2> bytes) {
  return hn::ShiftLeft<16>(hn::PromoteTo(Words(), hn::BitCast(Halves(), bytes)));
}

// Highway 1.0's own conversion truncates.
HWY_INLINE auto NarrowToBFloat(Bytes<kVector> bytes) {
  const Words d;
  const hn::RebindToSigned<Words> di;
  const auto bits = hn::BitCast(d, bytes);
  const auto odd = hn::And(hn::ShiftRight<16>(bits), hn::Set(d, 1));
  const auto rounded = hn::Add(hn::Add(bits, hn::Set(d, 0x7FFF)), odd);
  const auto is_nan =
      hn::Gt(hn::BitCast(di, hn::And(bits, hn::Set(d, ~kFloatSign))), hn::Set(di, kFloatInfinity));
  const auto result =
      hn::IfThenElse(hn::RebindMask(d, is_nan), hn::Or(bits, hn::Set(d, kFloatQuietNan)), rounded);
  return hn::DemoteTo(Halves(), hn::BitCast(di, hn::ShiftRight<16>(result)));
}

// Highway's stand-ins for these instructions do not round as they do.
#undef FH_NATIVE_HALVES
#define FH_NATIVE_HALVES \
  ((HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2) || (HWY_ARCH_ARM_A64 && HWY_TARGET == HWY_NEON))
#if FH_NATIVE_HALVES
using Floats = hn::Rebind<float, Words>;
using HalfFloats = hn::Rebind<hwy::float16_t, Words>;

HWY_INLINE auto WidenHalf(Bytes<kVector / 2> bytes) {
  return hn::PromoteTo(Floats(), hn::BitCast(HalfFloats(), bytes));
}
HWY_INLINE auto NarrowToHalf(Bytes<kVector> bytes) {
  return hn::DemoteTo(HalfFloats(), hn::BitCast(Floats(), bytes));
}
#endif

Converter FindHalfConverter(DType from, DType to) {
  using enum DType;
  if (from == kBF16 && to == kF32) return ConvertVectors<2, 4, WidenBFloat>;
  // This one has so much arithmetic that the processor has no room to load ahead by itself.
  if (from == kF32 && to == kBF16) return ConvertVectors<4, 2, NarrowToBFloat, 2048>;
#if FH_NATIVE_HALVES
  if (from == kF16 && to == kF32) return ConvertVectors<2, 4, WidenHalf>;
  if (from == kF32 && to == kF16) return ConvertVectors<4, 2, NarrowToHalf>;
#endif
  return nullptr;
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(FindHalfConverter);

Converter FindHalfConverter(DType from, DType to) { return FH_DISPATCH(FindHalfConverter)(from, to); }

}  // namespace foothill::cpu
#endif
