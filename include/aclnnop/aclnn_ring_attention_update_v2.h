// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_RING_ATTENTION_UPDATE_V2_H_
#define FOOTHILL_ACLNNOP_ACLNN_RING_ATTENTION_UPDATE_V2_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// Merges two results of FlashAttentionScore for the same queries, in layout SBH or TND.
ACLNN_API aclnnStatus aclnnRingAttentionUpdateV2GetWorkspaceSize(const aclTensor* prevAttnOut,
    const aclTensor* prevSoftmaxMax, const aclTensor* prevSoftmaxSum, const aclTensor* curAttnOut,
    const aclTensor* curSoftmaxMax, const aclTensor* curSoftmaxSum, const aclTensor* actualSeqQlen,
    const char* inputLayout, const char* inputSoftmaxLayout, aclTensor* attnOut, aclTensor* softmaxMax,
    aclTensor* softmaxSum, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnRingAttentionUpdateV2(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_RING_ATTENTION_UPDATE_V2_H_
