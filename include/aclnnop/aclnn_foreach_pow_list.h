// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_FOREACH_POW_LIST_H_
#define FOOTHILL_ACLNNOP_ACLNN_FOREACH_POW_LIST_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// x1 to the power of x2.
ACLNN_API aclnnStatus aclnnForeachPowListGetWorkspaceSize(const aclTensorList* x1, const aclTensorList* x2,
    const aclTensorList* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnForeachPowList(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_FOREACH_POW_LIST_H_
