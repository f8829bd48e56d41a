#include "operators/schema/cube.h"

namespace foothill::ops {
namespace {

enum CubeMath : int8_t { kKeep, kMayLower, kUseFloat16, kUseHf32, kCarefulSum };
using Inputs = Matmul::Precision::Inputs;

}  // namespace

Matmul::Precision CubePrecision(const Tensor& a, const Tensor& b, const Tensor& out, int8_t math,
                                RoundsResult rounds_result) {
  FH_REQUIRE(kKeep <= math && math <= kCarefulSum, "cubeMathType is {} but must be from 0 to 4", int{math});
  const DType common = Promoted(a.dtype, b.dtype);
  if (common != DType::kF32) return {Inputs::kExact, out.dtype == DType::kF32 ? out.dtype : common};
  if (a.call->profile() < Profile::kA2) {
    FH_CHECK(math != kKeep && math != kUseHf32, ByChip(kBadDType),
             "cubeMathType is {} but the {} multiplies float32 only with 1 or 2, which round it to float16",
             int{math}, ProfileName(a.call->profile()));
    return {math == kCarefulSum ? Inputs::kExact : Inputs::kFloat16};
  }
  if (math == kUseFloat16)
    return {Inputs::kFloat16, rounds_result == RoundsResult::kYes ? DType::kF16 : common};
  return {math == kMayLower || math == kUseHf32 ? Inputs::kHf32 : Inputs::kExact};
}

Expr AsCubeInput(const Expr& x, Matmul::Precision precision) {
  const Inputs inputs = precision.inputs;
  return inputs == Inputs::kHf32 ? RoundedToHf32(x)
                                 : Widened(inputs == Inputs::kFloat16 ? As(x, DType::kF16) : x);
}

}  // namespace foothill::ops
