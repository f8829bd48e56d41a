// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_APPLY_ROTARY_POS_EMB_H_
#define FOOTHILL_ACLNNOP_ACLNN_APPLY_ROTARY_POS_EMB_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// ApplyRotaryPosEmbV2, by halves.
ACLNN_API aclnnStatus aclnnApplyRotaryPosEmbGetWorkspaceSize(aclTensor* queryRef, aclTensor* keyRef,
    const aclTensor* cos, const aclTensor* sin, int64_t layout, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnApplyRotaryPosEmb(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_APPLY_ROTARY_POS_EMB_H_
