// What the chip's matrix unit, its cube, rounds. The caller chooses that with cubeMathType.
#pragma once

#include "operators/schema/expr.h"

namespace foothill::ops {

// Mm and Matmul also round their result, if they round their inputs to float16.
enum class RoundsResult : bool { kNo, kYes };

Matmul::Precision CubePrecision(const Tensor& a, const Tensor& b, const Tensor& out, int8_t math,
                                RoundsResult rounds_result = RoundsResult::kNo);

// For an operator that uses the cube on a chip but needs no product here.
Expr AsCubeInput(const Expr& x, Matmul::Precision precision);

}  // namespace foothill::ops
