// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_ADD_LAYER_NORM_H_
#define FOOTHILL_ACLNNOP_ACLNN_ADD_LAYER_NORM_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// LayerNorm of x1 + x2 + bias, which xOut gets too.
ACLNN_API aclnnStatus aclnnAddLayerNormGetWorkspaceSize(const aclTensor* x1, const aclTensor* x2,
    const aclTensor* gamma, const aclTensor* beta, const aclTensor* biasOptional, double epsilon,
    bool additionalOutput, const aclTensor* yOut, const aclTensor* meanOut, const aclTensor* rstdOut,
    const aclTensor* xOut, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnAddLayerNorm(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_ADD_LAYER_NORM_H_
