// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_INPLACE_ADD_RMS_NORM_H_
#define FOOTHILL_ACLNNOP_ACLNN_INPLACE_ADD_RMS_NORM_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// AddRmsNorm, with its result in x1Ref and the sum in x2Ref.
ACLNN_API aclnnStatus aclnnInplaceAddRmsNormGetWorkspaceSize(aclTensor* x1Ref, aclTensor* x2Ref,
    const aclTensor* gamma, double epsilon, const aclTensor* rstdOut, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnInplaceAddRmsNorm(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_INPLACE_ADD_RMS_NORM_H_
