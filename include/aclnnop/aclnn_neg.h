// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_NEG_H_
#define FOOTHILL_ACLNNOP_ACLNN_NEG_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// -self. Here selfRef is both self and out.
ACLNN_API aclnnStatus aclnnInplaceNegGetWorkspaceSize(aclTensor* selfRef, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnInplaceNeg(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

// -self.
ACLNN_API aclnnStatus aclnnNegGetWorkspaceSize(const aclTensor* self, aclTensor* out, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnNeg(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_NEG_H_
