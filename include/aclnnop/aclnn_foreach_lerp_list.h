// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_FOREACH_LERP_LIST_H_
#define FOOTHILL_ACLNNOP_ACLNN_FOREACH_LERP_LIST_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// x1 + weight * (x2 - x1).
ACLNN_API aclnnStatus aclnnForeachLerpListGetWorkspaceSize(const aclTensorList* x1, const aclTensorList* x2,
    const aclTensorList* weight, aclTensorList* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnForeachLerpList(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_FOREACH_LERP_LIST_H_
