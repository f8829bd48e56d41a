// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_SVD_H_
#define FOOTHILL_ACLNNOP_ACLNN_SVD_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// input = u diag(sigma) v^H. u and v are written only with computeUV. A matrix that is not finite gives NaN.
ACLNN_API aclnnStatus aclnnSvdGetWorkspaceSize(const aclTensor* input, bool fullMatrices, bool computeUV,
    aclTensor* sigma, aclTensor* u, aclTensor* v, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnSvd(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_SVD_H_
