// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_FOREACH_MINIMUM_SCALAR_LIST_H_
#define FOOTHILL_ACLNNOP_ACLNN_FOREACH_MINIMUM_SCALAR_LIST_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// min(x, y), where y is each item's own scalar.
ACLNN_API aclnnStatus aclnnForeachMinimumScalarListGetWorkspaceSize(const aclTensorList* x,
    const aclScalarList* scalars, const aclTensorList* out, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnForeachMinimumScalarList(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_FOREACH_MINIMUM_SCALAR_LIST_H_
