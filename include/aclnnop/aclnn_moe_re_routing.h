// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_MOE_RE_ROUTING_H_
#define FOOTHILL_ACLNNOP_ACLNN_MOE_RE_ROUTING_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// Reorders tokens that are by rank and then by expert, so that they are by expert and then by rank. Gives
// each row's source, and each expert's count.
ACLNN_API aclnnStatus aclnnMoeReRoutingGetWorkspaceSize(const aclTensor* tokens,
    const aclTensor* expertTokenNumPerRank, const aclTensor* perTokenScales, int64_t expertTokenNumType,
    int64_t idxType, aclTensor* permuteTokensOut, aclTensor* permutePerTokenScalesOut,
    aclTensor* permuteTokenIdxOut, aclTensor* expertTokenNumOut, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnMoeReRouting(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_MOE_RE_ROUTING_H_
