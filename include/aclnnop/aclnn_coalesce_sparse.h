// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_COALESCE_SPARSE_H_
#define FOOTHILL_ACLNNOP_ACLNN_COALESCE_SPARSE_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// Sums the values of a sparse tensor that have one index. uniqueIndices says which entry of the result each
// goes to.
ACLNN_API aclnnStatus aclnnCoalesceSparseGetWorkspaceSize(aclTensor* uniqueLen, aclTensor* uniqueIndices,
    aclTensor* indices, aclTensor* values, aclTensor* newIndices, aclTensor* newValues,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnCoalesceSparse(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_COALESCE_SPARSE_H_
