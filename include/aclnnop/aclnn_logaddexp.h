// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_LOGADDEXP_H_
#define FOOTHILL_ACLNNOP_ACLNN_LOGADDEXP_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// log(exp(self) + exp(other)), with no overflow.
ACLNN_API aclnnStatus aclnnLogAddExpGetWorkspaceSize(const aclTensor* self, const aclTensor* other,
    aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnLogAddExp(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_LOGADDEXP_H_
