// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_MOE_FINALIZE_ROUTING_V2_H_
#define FOOTHILL_ACLNNOP_ACLNN_MOE_FINALIZE_ROUTING_V2_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// x1 + x2 + the sum over each token's pairs of scale * (its row + its expert's bias). In modes 0 and 1 the
// tokens run fastest in expandedRowIdx, and in 2 and 3 the choices.
ACLNN_API aclnnStatus aclnnMoeFinalizeRoutingV2GetWorkspaceSize(const aclTensor* expandedX,
    const aclTensor* expandedRowIdx, const aclTensor* x1Optional, const aclTensor* x2Optional,
    const aclTensor* biasOptional, const aclTensor* scalesOptional, const aclTensor* expertIdxOptional,
    int64_t dropPadMode, const aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnMoeFinalizeRoutingV2(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_MOE_FINALIZE_ROUTING_V2_H_
