// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_QUANT_MATMUL_WEIGHT_NZ_H_
#define FOOTHILL_ACLNNOP_ACLNN_QUANT_MATMUL_WEIGHT_NZ_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// QuantMatmulV5.
ACLNN_API aclnnStatus aclnnQuantMatmulWeightNzGetWorkspaceSize(const aclTensor* x1, const aclTensor* x2,
    const aclTensor* x1Scale, const aclTensor* x2Scale, const aclTensor* yScale, const aclTensor* x1Offset,
    const aclTensor* x2Offset, const aclTensor* yOffset, const aclTensor* bias, bool transposeX1,
    bool transposeX2, int64_t groupSize, aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnQuantMatmulWeightNz(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_QUANT_MATMUL_WEIGHT_NZ_H_
