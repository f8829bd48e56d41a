// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_MOE_FINALIZE_ROUTING_H_
#define FOOTHILL_ACLNNOP_ACLNN_MOE_FINALIZE_ROUTING_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// MoeFinalizeRoutingV2, in mode 0.
ACLNN_API aclnnStatus aclnnMoeFinalizeRoutingGetWorkspaceSize(const aclTensor* expandedX, const aclTensor* x1,
    const aclTensor* x2, const aclTensor* bias, const aclTensor* scales, const aclTensor* expandedRowIdx,
    const aclTensor* expandedExpertIdx, aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnMoeFinalizeRouting(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_MOE_FINALIZE_ROUTING_H_
