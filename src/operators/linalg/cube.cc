#include "operators/linalg/cube.h"

namespace foothill::ops {
namespace {

enum CubeMath : int8_t { kKeep, kMayLower, kUseFloat16, kUseHf32, kCarefulSum };
using Inputs = Precision::Inputs;

}  // namespace

Precision CubePrecision(DType a, DType b, DType out, int8_t math, RoundsResult rounds_result) {
  const DType common = Promoted(a, b);
  if (common != DType::kF32) return {Inputs::kExact, out == DType::kF32 ? out : common};
  if (CurrentProfile() < Profile::kA2) {
    FH_CHECK(math != kKeep && math != kUseHf32, ByChip(kBadDType),
             "cubeMathType is {} but the {} multiplies float32 only with 1 or 2, which round it to float16",
             int{math}, ProfileName(CurrentProfile()));
    return {math == kCarefulSum ? Inputs::kExact : Inputs::kFloat16};
  }
  if (math == kUseFloat16)
    return {Inputs::kFloat16, rounds_result == RoundsResult::kYes ? DType::kF16 : common};
  return {math == kMayLower || math == kUseHf32 ? Inputs::kHf32 : Inputs::kExact};
}

}  // namespace foothill::ops
