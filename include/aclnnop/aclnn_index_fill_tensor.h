// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_INDEX_FILL_TENSOR_H_
#define FOOTHILL_ACLNNOP_ACLNN_INDEX_FILL_TENSOR_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// self, with `value` in the slices along `dim` that `index` names. Negative indices wrap.
ACLNN_API aclnnStatus aclnnIndexFillTensorGetWorkspaceSize(const aclTensor* self, int64_t dim,
    const aclIntArray* index, const aclScalar* value, aclTensor* out, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnIndexFillTensor(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

// self, with `value` in the slices along `dim` that `index` names. Negative indices wrap. Here selfRef is
// both self and out.
ACLNN_API aclnnStatus aclnnInplaceIndexFillTensorGetWorkspaceSize(aclTensor* selfRef, int64_t dim,
    const aclIntArray* index, const aclScalar* value, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnInplaceIndexFillTensor(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_INDEX_FILL_TENSOR_H_
