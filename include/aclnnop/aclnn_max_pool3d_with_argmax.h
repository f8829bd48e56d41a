// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_MAX_POOL3D_WITH_ARGMAX_H_
#define FOOTHILL_ACLNNOP_ACLNN_MAX_POOL3D_WITH_ARGMAX_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// MaxPool2dWithIndices, on three axes.
ACLNN_API aclnnStatus aclnnMaxPool3dWithArgmaxGetWorkspaceSize(const aclTensor* self,
    const aclIntArray* kernelSize, const aclIntArray* stride, const aclIntArray* padding,
    const aclIntArray* dilation, bool ceilMode, aclTensor* out, aclTensor* indices, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnMaxPool3dWithArgmax(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_MAX_POOL3D_WITH_ARGMAX_H_
