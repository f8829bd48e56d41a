#include "ops/ops.h"

namespace foothill::ops {

void RepeatInterleaveTensor(Call& call, const Tensor& repeats, int64_t output_size, const Tensor& out) {
  constexpr int64_t kMostOnChip = int64_t{1} << 22;
  call.RequireSupported(repeats);
  RequireSameDType(repeats, out);
  RequireRank(repeats, 1, 1);
  FH_REQUIRE(output_size >= 0, "outputSize is {} but must be 0 or more", output_size);
  FH_REQUIRE(out.HasShape({output_size}), "out has shape {} but must have shape [outputSize], which is [{}]",
             out.shape(), output_size);
  FH_REQUIRE(!repeats.empty() || output_size == 0, "outputSize is {} but must be 0, since repeats is empty",
             output_size);
  FH_CHIP_LIMIT(call, output_size <= kMostOnChip, ACLNN_ERR_PARAM_INVALID,
                "outputSize is {} but must be at most {}", output_size, kMostOnChip);
  // Even with nothing to write, the counts must be checked.
  AddRuns(call.plan(), repeats, out);
}

}  // namespace foothill::ops
