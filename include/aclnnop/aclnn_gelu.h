// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_GELU_H_
#define FOOTHILL_ACLNNOP_ACLNN_GELU_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// GELU, in its approximation with tanh.
ACLNN_API aclnnStatus aclnnGeluGetWorkspaceSize(const aclTensor* self, aclTensor* out,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnGelu(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_GELU_H_
