// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_CONVOLUTION_H_
#define FOOTHILL_ACLNNOP_ACLNN_CONVOLUTION_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// As aten.convolution, with formats NCL, NCHW or NCDHW. Unless it is transposed, in 1 or 2 dimensions each
// side may have its own padding.
ACLNN_API aclnnStatus aclnnConvolutionGetWorkspaceSize(const aclTensor* input, const aclTensor* weight,
    const aclTensor* bias, const aclIntArray* stride, const aclIntArray* padding, const aclIntArray* dilation,
    bool transposed, const aclIntArray* outputPadding, int64_t groups, aclTensor* output, int8_t cubeMathType,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnConvolution(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_CONVOLUTION_H_
