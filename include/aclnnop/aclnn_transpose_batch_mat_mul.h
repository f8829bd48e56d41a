// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_TRANSPOSE_BATCH_MAT_MUL_H_
#define FOOTHILL_ACLNNOP_ACLNN_TRANSPOSE_BATCH_MAT_MUL_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// BatchMatMul, with the axes of each operand and of the result permuted. With a split, the batch is then in
// that many runs.
ACLNN_API aclnnStatus aclnnTransposeBatchMatMulGetWorkspaceSize(const aclTensor* x1, const aclTensor* x2,
    const aclTensor* bias, const aclTensor* scale, const aclIntArray* permX1, const aclIntArray* permX2,
    const aclIntArray* permY, int8_t cubeMathType, int batchSplitFactor, aclTensor* out,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnTransposeBatchMatMul(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_TRANSPOSE_BATCH_MAT_MUL_H_
