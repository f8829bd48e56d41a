// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_X_LOG_Y_SCALAR_SELF_H_
#define FOOTHILL_ACLNNOP_ACLNN_X_LOG_Y_SCALAR_SELF_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// XLogYTensor, with a number for self.
ACLNN_API aclnnStatus aclnnXLogYScalarSelfGetWorkspaceSize(const aclScalar* self, const aclTensor* other,
    aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnXLogYScalarSelf(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_X_LOG_Y_SCALAR_SELF_H_
