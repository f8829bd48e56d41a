// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_FOREACH_MINIMUM_SCALAR_V2_H_
#define FOOTHILL_ACLNNOP_ACLNN_FOREACH_MINIMUM_SCALAR_V2_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// min(x, y), where y is the scalar.
ACLNN_API aclnnStatus aclnnForeachMinimumScalarV2GetWorkspaceSize(const aclTensorList* x,
    const aclScalar* scalar, aclTensorList* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnForeachMinimumScalarV2(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_FOREACH_MINIMUM_SCALAR_V2_H_
