// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_APPLY_TOP_K_TOP_P_H_
#define FOOTHILL_ACLNNOP_ACLNN_APPLY_TOP_K_TOP_P_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// Sets to -inf what is below the k-th largest of its row, and then the smallest whose chances add up to at
// most 1 - p, but never the largest.
ACLNN_API aclnnStatus aclnnApplyTopKTopPGetWorkspaceSize(const aclTensor* logits, const aclTensor* p,
    const aclTensor* k, aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnApplyTopKTopP(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_APPLY_TOP_K_TOP_P_H_
