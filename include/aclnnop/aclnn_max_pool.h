// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_MAX_POOL_H_
#define FOOTHILL_ACLNNOP_ACLNN_MAX_POOL_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// The greatest of each window. No strides mean 1, and four pads are top, left, bottom and right. autoPad must
// be 0, and dilations 1.
ACLNN_API aclnnStatus aclnnMaxPoolGetWorkspaceSize(const aclTensor* self, const aclIntArray* kernelShape,
    const aclIntArray* strides, int64_t autoPad, const aclIntArray* pads, const aclIntArray* dilations,
    int64_t ceilMode, aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnMaxPool(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_MAX_POOL_H_
