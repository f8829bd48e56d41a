// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_MOE_INIT_ROUTING_H_
#define FOOTHILL_ACLNNOP_ACLNN_MOE_INIT_ROUTING_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// Sorts the pairs by expert, and gives the tokens of the first activeNum * k, each pair's row, and the sorted
// experts. rowIdx numbers the pairs, with the tokens running fastest.
ACLNN_API aclnnStatus aclnnMoeInitRoutingGetWorkspaceSize(const aclTensor* x, const aclTensor* rowIdx,
    const aclTensor* expertIdx, int64_t activeNum, aclTensor* expandedXOut, aclTensor* expandedRowIdxOut,
    aclTensor* expandedExpertIdxOut, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnMoeInitRouting(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_MOE_INIT_ROUTING_H_
