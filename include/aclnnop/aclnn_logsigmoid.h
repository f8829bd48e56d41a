// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_LOGSIGMOID_H_
#define FOOTHILL_ACLNNOP_ACLNN_LOGSIGMOID_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// log(sigmoid(self)), with no overflow.
ACLNN_API aclnnStatus aclnnLogSigmoidGetWorkspaceSize(const aclTensor* self, aclTensor* out,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnLogSigmoid(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

// LogSigmoid. Unless it is empty, `buffer` gets exp(-abs(self)).
ACLNN_API aclnnStatus aclnnLogSigmoidForwardGetWorkspaceSize(const aclTensor* self, aclTensor* out,
    aclTensor* buffer, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnLogSigmoidForward(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_LOGSIGMOID_H_
