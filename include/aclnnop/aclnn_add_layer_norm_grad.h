// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_ADD_LAYER_NORM_GRAD_H_
#define FOOTHILL_ACLNNOP_ACLNN_ADD_LAYER_NORM_GRAD_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// The gradients of AddLayerNorm. dsum is that of its xOut.
ACLNN_API aclnnStatus aclnnAddLayerNormGradGetWorkspaceSize(const aclTensor* dy, const aclTensor* x1,
    const aclTensor* x2, const aclTensor* rstd, const aclTensor* mean, const aclTensor* gamma,
    const aclTensor* dsumOptional, const aclTensor* dxOut, const aclTensor* dgammaOut,
    const aclTensor* dbetaOut, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnAddLayerNormGrad(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_ADD_LAYER_NORM_GRAD_H_
