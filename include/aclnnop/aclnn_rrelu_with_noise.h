// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_RRELU_WITH_NOISE_H_
#define FOOTHILL_ACLNNOP_ACLNN_RRELU_WITH_NOISE_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// RReluWithNoise, with self as its out.
ACLNN_API aclnnStatus aclnnInplaceRReluWithNoiseGetWorkspaceSize(const aclTensor* self,
    const aclTensor* noise, const aclScalar* lower, const aclScalar* upper, bool training, int64_t seed,
    int64_t offset, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnInplaceRReluWithNoise(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

// LeakyRelu. In `training`, each slope is drawn from lower to upper, and `noise` gets each element's factor.
// Otherwise the slope is their mean.
ACLNN_API aclnnStatus aclnnRReluWithNoiseGetWorkspaceSize(const aclTensor* self, const aclTensor* noise,
    const aclScalar* lower, const aclScalar* upper, bool training, int64_t seed, int64_t offset,
    aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnRReluWithNoise(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_RRELU_WITH_NOISE_H_
