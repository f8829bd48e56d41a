// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_ADD_RMS_NORM_H_
#define FOOTHILL_ACLNNOP_ACLNN_ADD_RMS_NORM_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// xOut = x1 + x2, and then RmsNorm of that. rstdOut may be null, and if it is, so may xOut.
ACLNN_API aclnnStatus aclnnAddRmsNormGetWorkspaceSize(const aclTensor* x1, const aclTensor* x2,
    const aclTensor* gamma, double epsilon, aclTensor* yOut, aclTensor* rstdOut, aclTensor* xOut,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnAddRmsNorm(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_ADD_RMS_NORM_H_
