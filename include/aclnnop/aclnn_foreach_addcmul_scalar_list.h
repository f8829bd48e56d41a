// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_FOREACH_ADDCMUL_SCALAR_LIST_H_
#define FOOTHILL_ACLNNOP_ACLNN_FOREACH_ADDCMUL_SCALAR_LIST_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// x1 + scalars[i] * x2 * x3 for item i.
ACLNN_API aclnnStatus aclnnForeachAddcmulScalarListGetWorkspaceSize(const aclTensorList* x1,
    const aclTensorList* x2, const aclTensorList* x3, const aclTensor* scalars, const aclTensorList* out,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnForeachAddcmulScalarList(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_FOREACH_ADDCMUL_SCALAR_LIST_H_
