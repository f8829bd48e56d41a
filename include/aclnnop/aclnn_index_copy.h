// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_INDEX_COPY_H_
#define FOOTHILL_ACLNNOP_ACLNN_INDEX_COPY_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// InplaceIndexCopy, on a copy of selfRef.
ACLNN_API aclnnStatus aclnnIndexCopyGetWorkspaceSize(aclTensor* selfRef, int64_t dim, const aclTensor* index,
    const aclTensor* source, aclTensor* outRef, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnIndexCopy(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

// Slice index[i] of `selfRef` along `dim` becomes slice i of `source`. Of equal indices, the last wins.
ACLNN_API aclnnStatus aclnnInplaceIndexCopyGetWorkspaceSize(aclTensor* selfRef, int64_t dim,
    const aclTensor* index, const aclTensor* source, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnInplaceIndexCopy(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_INDEX_COPY_H_
