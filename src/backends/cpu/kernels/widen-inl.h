// Loads of 16-bit floats as vectors of float32. It is included once for each target.
#if defined(FOOTHILL_CPU_KERNELS_WIDEN_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_CPU_KERNELS_WIDEN_INL_H_
#undef FOOTHILL_CPU_KERNELS_WIDEN_INL_H_
#else
#define FOOTHILL_CPU_KERNELS_WIDEN_INL_H_
#endif

#include "backends/cpu/kernels/simd-inl.h"

// Highway's stand-ins for the instructions that convert float16 do not give what they do.
#undef FH_NATIVE_HALVES
#define FH_NATIVE_HALVES \
  ((HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2) || (HWY_ARCH_ARM_A64 && HWY_TARGET < HWY_EMU128))

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {

using Words = hn::ScalableTag<uint32_t>;
using Floats = hn::Rebind<float, Words>;
using Halves = hn::Rebind<uint16_t, Words>;
inline constexpr int64_t kLanes = kVector / 4;

HWY_INLINE auto WidenBFloat(const Byte* from) {
  const auto words = hn::PromoteTo(Words(), hn::BitCast(Halves(), LoadBytes<kVector / 2>(from)));
  return hn::BitCast(Floats(), hn::ShiftLeft<16>(words));
}

#if FH_NATIVE_HALVES
using HalfFloats = hn::Rebind<hwy::float16_t, Words>;

HWY_INLINE auto WidenHalf(const Byte* from) {
  return hn::PromoteTo(Floats(), hn::BitCast(HalfFloats(), LoadBytes<kVector / 2>(from)));
}
#endif

}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
