// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_BATCH_NORM_BACKWARD_REDUCE_H_
#define FOOTHILL_ACLNNOP_ACLNN_BATCH_NORM_BACKWARD_REDUCE_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// For each channel, the sums of gradOut and of gradOut * (input - mean), and the gradients of weight and
// bias.
ACLNN_API aclnnStatus aclnnBatchNormReduceBackwardGetWorkspaceSize(const aclTensor* gradOut,
    const aclTensor* input, const aclTensor* mean, const aclTensor* invstd, const aclTensor* weight,
    bool inputG, bool weightG, bool biasG, aclTensor* sumDy, aclTensor* sumDyXmu, aclTensor* gradWeight,
    aclTensor* gradBias, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnBatchNormReduceBackward(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_BATCH_NORM_BACKWARD_REDUCE_H_
