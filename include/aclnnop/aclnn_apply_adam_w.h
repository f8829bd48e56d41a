// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_APPLY_ADAM_W_H_
#define FOOTHILL_ACLNNOP_ACLNN_APPLY_ADAM_W_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// A step of AdamW whose settings are tensors. The powers of the betas are those before this step.
ACLNN_API aclnnStatus aclnnApplyAdamWGetWorkspaceSize(aclTensor* varRef, aclTensor* mRef, aclTensor* vRef,
    const aclTensor* beta1Power, const aclTensor* beta2Power, const aclTensor* lr,
    const aclTensor* weightDecay, const aclTensor* beta1, const aclTensor* beta2, const aclTensor* eps,
    const aclTensor* grad, const aclTensor* maxGradNormOptional, bool amsgrad, bool maximize,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnApplyAdamW(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_APPLY_ADAM_W_H_
