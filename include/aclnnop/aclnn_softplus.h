// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_SOFTPLUS_H_
#define FOOTHILL_ACLNNOP_ACLNN_SOFTPLUS_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// log(1 + exp(self * beta)) / beta, or self where self * beta is over threshold.
ACLNN_API aclnnStatus aclnnSoftplusGetWorkspaceSize(const aclTensor* self, const aclScalar* beta,
    const aclScalar* threshold, aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnSoftplus(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_SOFTPLUS_H_
