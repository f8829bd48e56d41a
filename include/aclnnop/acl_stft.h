// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACL_STFT_H_
#define FOOTHILL_ACLNNOP_ACL_STFT_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// As torch.stft, with no padding. Its C names start with acl, not with aclnn.
ACLNN_API aclnnStatus aclStftGetWorkspaceSize(const aclTensor* self, const aclTensor* windowOptional,
    aclTensor* out, int64_t nFft, int64_t hopLength, int64_t winLength, bool normalized, bool onesided,
    bool returnComplex, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclStft(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACL_STFT_H_
