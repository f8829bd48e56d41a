// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_ATTENTION_UPDATE_H_
#define FOOTHILL_ACLNNOP_ACLNN_ATTENTION_UPDATE_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// The parts, weighted by the softmax of their log-sums. One whose log-sum is infinite had no keys, and weighs
// nothing.
ACLNN_API aclnnStatus aclnnAttentionUpdateGetWorkspaceSize(const aclTensorList* lse,
    const aclTensorList* localOut, int64_t updateType, aclTensor* out, aclTensor* lseOut,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnAttentionUpdate(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_ATTENTION_UPDATE_H_
