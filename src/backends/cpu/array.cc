#include "backends/cpu/array.h"

#include "backends/cpu/kernels/arithmetic.h"
#include "backends/cpu/steps.h"
#include "plan/build.h"
#include "plan/primitives.h"

namespace foothill::cpu {

void CopyArray(const Array& from, const Array& to) {
  View source = from.view.BroadcastTo(to.view.shape()).value();
  View target = to.view;
  source.origin.slot = kFirstOperandSlot;
  target.origin.slot = kFirstOperandSlot + 1;
  Plan plan;
  AddCopy(plan, source, target);
  const std::array<Byte*, kFirstOperandSlot + 2> addresses = {nullptr, nullptr, from.base, to.base};
  for (const Step& step : plan.steps)
    std::visit([&](const auto& kind) { RunStep(kind, addresses, Stores::kCached); }, step);
}

void ClearArray(const Array& to) {
  ElementBytes zero{};
  CopyArray(Array::Dense(zero.data(), to.view.dtype, {}), to);
}

void RoundFloats(const void* from, float* to, int64_t count, Rounding rounding) {
  const auto* source = static_cast<const Byte*>(from);
  auto* target = reinterpret_cast<Byte*>(to);
  if (rounding == Rounding::kHf32) {
    constexpr size_t kToHf32 = primitives::IndexOf<primitives::RoundToHf32>();
    return FindPrimitive(kToHf32, DType::kF32, ScalarSide::kNeither)(source, nullptr, nullptr, target, count);
  }
  constexpr int64_t kAtOnce = 2048;
  std::array<Byte, kAtOnce * sizeof(uint16_t)> halves;
  const Converter narrow(DType::kF32, DType::kF16);
  const Converter widen(DType::kF16, DType::kF32);
  for (int64_t i = 0; i < count; i += kAtOnce) {
    narrow(source + i * sizeof(float), halves.data(), std::min(kAtOnce, count - i));
    widen(halves.data(), target + i * sizeof(float), std::min(kAtOnce, count - i));
  }
}

}  // namespace foothill::cpu
