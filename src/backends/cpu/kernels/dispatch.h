// Picks a kernel's code for the current target. Highway's own choice is shared with the program that loads
// us, so FOOTHILL_SIMD must not go through it.
#pragma once

#include <hwy/targets.h>

#include "backends/cpu/tuning.h"

namespace foothill::cpu {

template <class Function, size_t kSize>
Function Choose(const Function (&table)[kSize]) {  // NOLINT(modernize-avoid-c-arrays): HWY_EXPORT's type.
  if constexpr (kSize == 1) return table[0];
  // Highway's tables have a slot for each target of the architecture, best first, and the portable code last.
  const int64_t mask = HWY_CHOSEN_TARGET_SHIFT(CurrentTuning().target) | HWY_CHOSEN_TARGET_MASK_SCALAR;
  return table[hwy::Num0BitsBelowLS1Bit_Nonzero64(mask)];
}

}  // namespace foothill::cpu

#define FH_DISPATCH(function) ::foothill::cpu::Choose(HWY_DISPATCH_TABLE(function))
