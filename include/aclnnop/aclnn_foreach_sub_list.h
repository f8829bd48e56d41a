// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_FOREACH_SUB_LIST_H_
#define FOOTHILL_ACLNNOP_ACLNN_FOREACH_SUB_LIST_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// ForeachSubListV2, with alpha in a tensor.
ACLNN_API aclnnStatus aclnnForeachSubListGetWorkspaceSize(const aclTensorList* x1, const aclTensorList* x2,
    const aclTensor* alpha, const aclTensorList* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnForeachSubList(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_FOREACH_SUB_LIST_H_
