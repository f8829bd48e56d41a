// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_HARDSIGMOID_H_
#define FOOTHILL_ACLNNOP_ACLNN_HARDSIGMOID_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// clamp(self + 3, 0, 6) / 6.
ACLNN_API aclnnStatus aclnnHardsigmoidGetWorkspaceSize(const aclTensor* self, aclTensor* out,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnHardsigmoid(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

// clamp(self + 3, 0, 6) / 6. Here selfRef is both self and out.
ACLNN_API aclnnStatus aclnnInplaceHardsigmoidGetWorkspaceSize(const aclTensor* selfRef,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnInplaceHardsigmoid(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_HARDSIGMOID_H_
