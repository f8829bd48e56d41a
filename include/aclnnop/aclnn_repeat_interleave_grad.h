// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_REPEAT_INTERLEAVE_GRAD_H_
#define FOOTHILL_ACLNNOP_ACLNN_REPEAT_INTERLEAVE_GRAD_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// The gradient of RepeatInterleaveWithDim.
ACLNN_API aclnnStatus aclnnRepeatInterleaveGradGetWorkspaceSize(const aclTensor* yGrad,
    const aclTensor* repeats, int64_t axis, const aclTensor* out, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnRepeatInterleaveGrad(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_REPEAT_INTERLEAVE_GRAD_H_
