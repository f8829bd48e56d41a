// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_FUSED_SGD_H_
#define FOOTHILL_ACLNNOP_ACLNN_FUSED_SGD_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// A step of PyTorch's SGD for each item. With gradScale, the gradients are first divided by it, in place.
ACLNN_API aclnnStatus aclnnFusedSgdGetWorkspaceSize(const aclTensorList* paramsRef,
    const aclTensorList* gradsRef, const aclTensorList* momentumBufferListOptionalRef,
    const aclTensor* gradScaleOptional, float weightDecay, float momentum, float lr, float dampening,
    bool nesterov, bool maximize, bool isFirstStep, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnFusedSgd(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_FUSED_SGD_H_
