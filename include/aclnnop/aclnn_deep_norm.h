// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_DEEP_NORM_H_
#define FOOTHILL_ACLNNOP_ACLNN_DEEP_NORM_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// LayerNorm of alpha * x + gx.
ACLNN_API aclnnStatus aclnnDeepNormGetWorkspaceSize(const aclTensor* x, const aclTensor* gx,
    const aclTensor* beta, const aclTensor* gamma, double alpha, double epsilon, const aclTensor* meanOut,
    const aclTensor* rstdOut, const aclTensor* yOut, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnDeepNorm(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_DEEP_NORM_H_
