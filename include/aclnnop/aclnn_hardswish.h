// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_HARDSWISH_H_
#define FOOTHILL_ACLNNOP_ACLNN_HARDSWISH_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// self * clamp(self + 3, 0, 6) / 6.
ACLNN_API aclnnStatus aclnnHardswishGetWorkspaceSize(const aclTensor* self, const aclTensor* out,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnHardswish(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

// self * clamp(self + 3, 0, 6) / 6. Here selfRef is both self and out.
ACLNN_API aclnnStatus aclnnInplaceHardswishGetWorkspaceSize(const aclTensor* selfRef, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnInplaceHardswish(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_HARDSWISH_H_
