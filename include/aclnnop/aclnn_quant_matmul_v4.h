// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_QUANT_MATMUL_V4_H_
#define FOOTHILL_ACLNNOP_ACLNN_QUANT_MATMUL_V4_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// QuantMatmulV5.
ACLNN_API aclnnStatus aclnnQuantMatmulV4GetWorkspaceSize(const aclTensor* x1, const aclTensor* x2,
    const aclTensor* scale, const aclTensor* offset, const aclTensor* pertokenScaleOptional,
    const aclTensor* bias, bool transposeX1, bool transposeX2, const aclTensor* out, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnQuantMatmulV4(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_QUANT_MATMUL_V4_H_
