// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_MOE_GATING_TOP_KSOFTMAX_V2_H_
#define FOOTHILL_ACLNNOP_ACLNN_MOE_GATING_TOP_KSOFTMAX_V2_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// The k largest of the softmax of each row, and their experts. With renorm, the softmax is of those k.
ACLNN_API aclnnStatus aclnnMoeGatingTopKSoftmaxV2GetWorkspaceSize(const aclTensor* x,
    const aclTensor* finished, int64_t k, int64_t renorm, bool outputSoftmax, aclTensor* yOut,
    aclTensor* expertIdxOut, aclTensor* softmaxOut, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnMoeGatingTopKSoftmaxV2(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_MOE_GATING_TOP_KSOFTMAX_V2_H_
