// What the chip's matrix unit, its cube, rounds. The caller chooses that with cubeMathType.
#pragma once

#include "operators/schema/rules.h"
#include "operators/schema/tensor.h"

namespace foothill::ops {

inline constexpr auto kCubeMathType = Between(0, 4);

// Mm and Matmul also round their result, if they round their inputs to float16.
enum class RoundsResult : bool { kNo, kYes };

Precision CubePrecision(DType a, DType b, DType out, int8_t math,
                        RoundsResult rounds_result = RoundsResult::kNo);

}  // namespace foothill::ops
