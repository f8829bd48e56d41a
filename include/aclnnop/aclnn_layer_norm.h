// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_LAYER_NORM_H_
#define FOOTHILL_ACLNNOP_ACLNN_LAYER_NORM_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// LayerNorm.
ACLNN_API aclnnStatus aclnnFastLayerNormGetWorkspaceSize(const aclTensor* input,
    const aclIntArray* normalizedShape, const aclTensor* weightOptional, const aclTensor* biasOptional,
    double eps, aclTensor* out, aclTensor* meanOutOptional, aclTensor* rstdOutOptional,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnFastLayerNorm(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

// (input - mean) * rstd * weight + bias, where rstd = 1 / sqrt(variance + eps), over the last axes.
ACLNN_API aclnnStatus aclnnLayerNormGetWorkspaceSize(const aclTensor* input,
    const aclIntArray* normalizedShape, const aclTensor* weightOptional, const aclTensor* biasOptional,
    double eps, aclTensor* out, aclTensor* meanOutOptional, aclTensor* rstdOutOptional,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnLayerNorm(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_LAYER_NORM_H_
