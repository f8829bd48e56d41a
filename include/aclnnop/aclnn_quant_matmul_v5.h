// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_QUANT_MATMUL_V5_H_
#define FOOTHILL_ACLNNOP_ACLNN_QUANT_MATMUL_V5_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// (x1 @ x2 + an int32 bias) * x2Scale * x1Scale + a float bias, of int8 or int4. Rows of x2Scale may each
// serve a run of x2's. An int32 output gets no scales, and an int8 one gets x2Offset.
ACLNN_API aclnnStatus aclnnQuantMatmulV5GetWorkspaceSize(const aclTensor* x1, const aclTensor* x2,
    const aclTensor* x1Scale, const aclTensor* x2Scale, const aclTensor* yScale, const aclTensor* x1Offset,
    const aclTensor* x2Offset, const aclTensor* yOffset, const aclTensor* bias, bool transposeX1,
    bool transposeX2, int64_t groupSize, aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnQuantMatmulV5(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_QUANT_MATMUL_V5_H_
