// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_IM2COL_BACKWARD_H_
#define FOOTHILL_ACLNNOP_ACLNN_IM2COL_BACKWARD_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// As torch.nn.functional.fold: the gradient of Im2col.
ACLNN_API aclnnStatus aclnnIm2colBackwardGetWorkspaceSize(const aclTensor* gradOutput,
    const aclIntArray* inputSize, const aclIntArray* kernelSize, const aclIntArray* dilation,
    const aclIntArray* padding, const aclIntArray* stride, aclTensor* out, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnIm2colBackward(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_IM2COL_BACKWARD_H_
