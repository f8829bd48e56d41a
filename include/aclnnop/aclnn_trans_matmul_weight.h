// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_TRANS_MATMUL_WEIGHT_H_
#define FOOTHILL_ACLNNOP_ACLNN_TRANS_MATMUL_WEIGHT_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// Packs dense weights as FRACTAL_NZ in place, for which their memory must have room. Phase one changes the
// descriptor.
ACLNN_API aclnnStatus aclnnTransMatmulWeightGetWorkspaceSize(aclTensor* mmWeightRef, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnTransMatmulWeight(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

// The elements, not the bytes, that weights of this shape take up as FRACTAL_NZ. The first is for float16.
ACLNN_API aclnnStatus aclnnCalculateMatmulWeightSize(const aclIntArray* tensorShape, uint64_t* weightTensorSize);
ACLNN_API aclnnStatus aclnnCalculateMatmulWeightSizeV2(const aclIntArray* tensorShape, aclDataType dataType,
    uint64_t* weightTensorSize);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_TRANS_MATMUL_WEIGHT_H_
