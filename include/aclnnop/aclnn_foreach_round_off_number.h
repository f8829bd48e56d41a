// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_FOREACH_ROUND_OFF_NUMBER_H_
#define FOOTHILL_ACLNNOP_ACLNN_FOREACH_ROUND_OFF_NUMBER_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// ForeachRoundOffNumberV2, with the mode in a tensor.
ACLNN_API aclnnStatus aclnnForeachRoundOffNumberGetWorkspaceSize(const aclTensorList* x,
    const aclTensor* roundMode, const aclTensorList* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnForeachRoundOffNumber(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_FOREACH_ROUND_OFF_NUMBER_H_
