// Picks a kernel's code for the current target. Highway's own choice is shared with the program that loads
// us, so FOOTHILL_SIMD must not go through it.
#pragma once

#include <hwy/targets.h>

#include "backends/cpu/tuning.h"

namespace foothill::cpu {

// Highway's tables have a slot for each target of the architecture, best first, and the portable code last.
// This has a bit for the slot of each target that has been compiled and is no better than the current one.
template <int64_t kCompiled, size_t kSlots>
uint64_t UsableSlots() {
  if constexpr (kSlots == 1) return 1;
  return HWY_CHOSEN_TARGET_SHIFT(-CurrentTuning().target & kCompiled) | HWY_CHOSEN_TARGET_MASK_SCALAR;
}

// NOLINTBEGIN(modernize-avoid-c-arrays): HWY_EXPORT's type.
template <int64_t kCompiled, class Function, size_t kSlots>
Function Choose(const Function (&table)[kSlots]) {
  return table[hwy::Num0BitsBelowLS1Bit_Nonzero64(UsableSlots<kCompiled, kSlots>())];
}

// For functions that look a kernel up. A target gives null where its code would be no faster than that of the
// next, which saves compiling it. The last target has them all.
template <int64_t kCompiled, class Function, size_t kSlots, class... Keys>
auto FindBest(const Function (&table)[kSlots], Keys... keys) {
  for (uint64_t slots = UsableSlots<kCompiled, kSlots>();; slots &= slots - 1) {
    const auto kernel = table[hwy::Num0BitsBelowLS1Bit_Nonzero64(slots)](keys...);
    if (kernel != nullptr || (slots & (slots - 1)) == 0) return kernel;
  }
}
// NOLINTEND(modernize-avoid-c-arrays)

}  // namespace foothill::cpu

#define FH_DISPATCH(function) ::foothill::cpu::Choose<HWY_TARGETS>(HWY_DISPATCH_TABLE(function))
#define FH_FIND_BEST(function, ...) \
  ::foothill::cpu::FindBest<HWY_TARGETS>(HWY_DISPATCH_TABLE(function), __VA_ARGS__)
