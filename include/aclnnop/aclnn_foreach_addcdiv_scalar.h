// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_FOREACH_ADDCDIV_SCALAR_H_
#define FOOTHILL_ACLNNOP_ACLNN_FOREACH_ADDCDIV_SCALAR_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// ForeachAddcdivScalarV2, with the scalar in a tensor.
ACLNN_API aclnnStatus aclnnForeachAddcdivScalarGetWorkspaceSize(const aclTensorList* x1,
    const aclTensorList* x2, const aclTensorList* x3, const aclTensor* scalar, aclTensorList* out,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnForeachAddcdivScalar(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_FOREACH_ADDCDIV_SCALAR_H_
