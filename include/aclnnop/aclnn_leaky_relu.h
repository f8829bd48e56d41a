// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_LEAKY_RELU_H_
#define FOOTHILL_ACLNNOP_ACLNN_LEAKY_RELU_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// self where it is positive, and elsewhere self * negativeSlope. Here selfRef is both self and out.
ACLNN_API aclnnStatus aclnnInplaceLeakyReluGetWorkspaceSize(aclTensor* selfRef,
    const aclScalar* negativeSlope, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnInplaceLeakyRelu(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

// self where it is positive, and elsewhere self * negativeSlope.
ACLNN_API aclnnStatus aclnnLeakyReluGetWorkspaceSize(const aclTensor* self, const aclScalar* negativeSlope,
    aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnLeakyRelu(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_LEAKY_RELU_H_
