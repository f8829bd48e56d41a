// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_MV_H_
#define FOOTHILL_ACLNNOP_ACLNN_MV_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// The product of a matrix and a vector.
ACLNN_API aclnnStatus aclnnMvGetWorkspaceSize(const aclTensor* self, const aclTensor* vec, aclTensor* out,
    int8_t cubeMathType, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnMv(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_MV_H_
