// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_DYNAMIC_QUANT_H_
#define FOOTHILL_ACLNNOP_ACLNN_DYNAMIC_QUANT_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// DynamicQuantV2, about zero.
ACLNN_API aclnnStatus aclnnDynamicQuantGetWorkspaceSize(const aclTensor* x,
    const aclTensor* smoothScalesOptional, const aclTensor* yOut, const aclTensor* scaleOut,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnDynamicQuant(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_DYNAMIC_QUANT_H_
