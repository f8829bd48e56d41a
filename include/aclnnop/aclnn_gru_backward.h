// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_GRU_BACKWARD_H_
#define FOOTHILL_ACLNNOP_ACLNN_GRU_BACKWARD_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// The gradients of GRU.
ACLNN_API aclnnStatus aclnnGRUBackwardGetWorkspaceSize(const aclTensor* input, const aclTensorList* params,
    const aclTensor* hx, const aclTensor* dy, const aclTensor* dh, const aclTensorList* r,
    const aclTensorList* z, const aclTensorList* n, const aclTensorList* hn, const aclTensorList* h,
    const aclTensor* batchSizes, bool hasBias, int64_t numLayers, bool bidirection, bool batchFirst,
    aclTensor* dxOut, aclTensor* dhPrevOut, aclTensorList* dparamsOut, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnGRUBackward(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_GRU_BACKWARD_H_
