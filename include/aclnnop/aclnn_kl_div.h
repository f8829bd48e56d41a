// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_KL_DIV_H_
#define FOOTHILL_ACLNNOP_ACLNN_KL_DIV_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// target * (log(target) - self), with a reduction as for NLLLoss, or 3 for the mean over the batch. With
// `logTarget`, target comes as its logarithm.
ACLNN_API aclnnStatus aclnnKlDivGetWorkspaceSize(const aclTensor* self, const aclTensor* target,
    int64_t reduction, bool logTarget, aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnKlDiv(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_KL_DIV_H_
