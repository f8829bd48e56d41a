// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_GROUP_NORM_H_
#define FOOTHILL_ACLNNOP_ACLNN_GROUP_NORM_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// LayerNorm of each of `group` parts of each sample's channels, with a gamma and a beta for each channel.
// meanOut and rstdOut are [N, group].
ACLNN_API aclnnStatus aclnnGroupNormGetWorkspaceSize(const aclTensor* self, const aclTensor* gamma,
    const aclTensor* beta, int64_t N, int64_t C, int64_t HxW, int64_t group, double eps, aclTensor* out,
    aclTensor* meanOut, aclTensor* rstdOut, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnGroupNorm(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_GROUP_NORM_H_
