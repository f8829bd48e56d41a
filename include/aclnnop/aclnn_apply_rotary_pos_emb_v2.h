// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_APPLY_ROTARY_POS_EMB_V2_H_
#define FOOTHILL_ACLNNOP_ACLNN_APPLY_ROTARY_POS_EMB_V2_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// RotaryPositionEmbedding of a query and a key, in place. The mode is half, interleave or quarter.
ACLNN_API aclnnStatus aclnnApplyRotaryPosEmbV2GetWorkspaceSize(aclTensor* queryRef, aclTensor* keyRef,
    const aclTensor* cos, const aclTensor* sin, int64_t layout, char* rotaryMode, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnApplyRotaryPosEmbV2(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_APPLY_ROTARY_POS_EMB_V2_H_
