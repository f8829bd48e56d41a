// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_SCATTER_REDUCE_H_
#define FOOTHILL_ACLNNOP_ACLNN_SCATTER_REDUCE_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// As torch.scatter_reduce. `reduce` is 0 to replace, or 1 to 5 for sum, prod, amax, amin and mean. Here
// selfRef is both self and out.
ACLNN_API aclnnStatus aclnnInplaceScatterReduceGetWorkspaceSize(aclTensor* selfRef, int64_t dim,
    const aclTensor* index, const aclTensor* src, int64_t reduce, bool includeSelf, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnInplaceScatterReduce(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

// As torch.scatter_reduce. `reduce` is 0 to replace, or 1 to 5 for sum, prod, amax, amin and mean.
ACLNN_API aclnnStatus aclnnScatterReduceGetWorkspaceSize(const aclTensor* self, int64_t dim,
    const aclTensor* index, const aclTensor* src, int64_t reduce, bool includeSelf, aclTensor* out,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnScatterReduce(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_SCATTER_REDUCE_H_
