// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_INSTANCE_NORM_H_
#define FOOTHILL_ACLNNOP_ACLNN_INSTANCE_NORM_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// GroupNorm with a group for each channel. dataFormat is NCHW or NHWC.
ACLNN_API aclnnStatus aclnnInstanceNormGetWorkspaceSize(const aclTensor* x, const aclTensor* gamma,
    const aclTensor* beta, const char* dataFormat, double eps, aclTensor* y, aclTensor* mean,
    aclTensor* variance, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnInstanceNorm(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_INSTANCE_NORM_H_
