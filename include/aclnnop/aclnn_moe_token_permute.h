// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_MOE_TOKEN_PERMUTE_H_
#define FOOTHILL_ACLNNOP_ACLNN_MOE_TOKEN_PERMUTE_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// The tokens of the first numOutTokens pairs in the order of their experts, and each pair's row. 0 stands for
// all, and less for so many fewer.
ACLNN_API aclnnStatus aclnnMoeTokenPermuteGetWorkspaceSize(const aclTensor* tokens, const aclTensor* indices,
    int64_t numOutTokens, bool paddedMode, const aclTensor* permuteTokensOut,
    const aclTensor* sortedIndicesOut, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnMoeTokenPermute(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_MOE_TOKEN_PERMUTE_H_
