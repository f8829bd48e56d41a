// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_MOE_INIT_ROUTING_QUANT_V2_H_
#define FOOTHILL_ACLNNOP_ACLNN_MOE_INIT_ROUTING_QUANT_V2_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// MoeInitRoutingV2, with its rows quantized as V3 does.
ACLNN_API aclnnStatus aclnnMoeInitRoutingQuantV2GetWorkspaceSize(const aclTensor* x,
    const aclTensor* expertIdx, const aclTensor* scale, const aclTensor* offset, int64_t activeNum,
    int64_t expertCapacity, int64_t expertNum, int64_t dropPadMode, int64_t expertTokensCountOrCumsumFlag,
    bool expertTokensBeforeCapacityFlag, int64_t quantMode, aclTensor* expandedXOut,
    aclTensor* expandedRowIdxOut, aclTensor* expertTokensCountOrCumsumOut,
    aclTensor* expertTokensBeforeCapacityOut, aclTensor* dynamicQuantScaleOut, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnMoeInitRoutingQuantV2(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_MOE_INIT_ROUTING_QUANT_V2_H_
