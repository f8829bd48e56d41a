// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_DIAG_H_
#define FOOTHILL_ACLNNOP_ACLNN_DIAG_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// A diagonal of a matrix, or the matrix that has a vector there.
ACLNN_API aclnnStatus aclnnDiagGetWorkspaceSize(const aclTensor* self, int64_t diagonal, aclTensor* out,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnDiag(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_DIAG_H_
