// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_ASCEND_QUANT_V3_H_
#define FOOTHILL_ACLNNOP_ACLNN_ASCEND_QUANT_V3_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// round(x * scale + offset), where sqrtMode squares the scale. Those two lie along the axis.
ACLNN_API aclnnStatus aclnnAscendQuantV3GetWorkspaceSize(const aclTensor* x, const aclTensor* scale,
    const aclTensor* offset, bool sqrtMode, const char* roundMode, int dstType, int axis, const aclTensor* y,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnAscendQuantV3(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_ASCEND_QUANT_V3_H_
