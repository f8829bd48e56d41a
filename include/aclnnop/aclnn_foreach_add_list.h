// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_FOREACH_ADD_LIST_H_
#define FOOTHILL_ACLNNOP_ACLNN_FOREACH_ADD_LIST_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// ForeachAddListV2, with alpha in a tensor.
ACLNN_API aclnnStatus aclnnForeachAddListGetWorkspaceSize(const aclTensorList* x1, const aclTensorList* x2,
    const aclTensor* alpha, aclTensorList* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnForeachAddList(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_FOREACH_ADD_LIST_H_
