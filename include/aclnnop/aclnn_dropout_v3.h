// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_DROPOUT_V3_H_
#define FOOTHILL_ACLNNOP_ACLNN_DROPOUT_V3_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// DropoutGenMask and DropoutDoMask in one.
ACLNN_API aclnnStatus aclnnDropoutV3GetWorkspaceSize(const aclTensor* input,
    const aclTensor* optionalNoiseShape, double p, int64_t seed, int64_t offset, aclTensor* out,
    aclTensor* maskOut, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnDropoutV3(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_DROPOUT_V3_H_
