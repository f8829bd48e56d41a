// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_MOE_GATING_TOP_K_H_
#define FOOTHILL_ACLNNOP_ACLNN_MOE_GATING_TOP_K_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// Scores are the softmax or, for normType 1, the sigmoid. Ranked with the bias, the best k experts of the
// best kGroup groups are chosen; a group counts as its best, or in mode 1 its best two. y is their scores,
// normalized for renorm or the sigmoid, and scaled.
ACLNN_API aclnnStatus aclnnMoeGatingTopKGetWorkspaceSize(const aclTensor* x, const aclTensor* biasOptional,
    int64_t k, int64_t kGroup, int64_t groupCount, int64_t groupSelectMode, int64_t renorm, int64_t normType,
    bool outFlag, double routedScalingFactor, double eps, const aclTensor* yOut,
    const aclTensor* expertIdxOut, const aclTensor* outOut, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnMoeGatingTopK(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_MOE_GATING_TOP_K_H_
