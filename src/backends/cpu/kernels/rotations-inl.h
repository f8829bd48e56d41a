// Plane rotations, for the singular value decomposition.
#include "backends/cpu/kernels/arithmetic.h"
#include "backends/cpu/kernels/dispatch.h"
#include "backends/cpu/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

void RotateColumns(ShortColumn* matrix, std::span<const PlaneRotation> rotations) {
  for (const auto [a, b, cosine, sine] : rotations) {
    const hn::ScalableTag<double> d;
    const auto c = hn::Set(d, cosine);
    const auto s = hn::Set(d, sine);
    for (int64_t i = 0; i < ShortColumn::kRows; i += kVector / sizeof(double)) {
      const auto first = hn::Load(d, &matrix[a].rows[i]);
      const auto second = hn::Load(d, &matrix[b].rows[i]);
      hn::Store(hn::MulAdd(s, second, hn::Mul(c, first)), d, &matrix[a].rows[i]);
      hn::Store(hn::NegMulAdd(s, first, hn::Mul(c, second)), d, &matrix[b].rows[i]);
    }
  }
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(RotateColumns);

void RotateColumns(ShortColumn* matrix, std::span<const PlaneRotation> rotations) {
  FH_DISPATCH(RotateColumns)(matrix, rotations);
}

}  // namespace foothill::cpu
#endif
