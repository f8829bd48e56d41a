// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_SEARCHSORTED_H_
#define FOOTHILL_ACLNNOP_ACLNN_SEARCHSORTED_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// For each value of self, how many in its row of sortedSequence are less, or if `right`, no greater. `sorter`
// may give the order of each row.
ACLNN_API aclnnStatus aclnnSearchSortedGetWorkspaceSize(const aclTensor* sortedSequence,
    const aclTensor* self, bool outInt32, bool right, const aclTensor* sorter, aclTensor* out,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnSearchSorted(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

// SearchSorted, for one number in one row.
ACLNN_API aclnnStatus aclnnSearchSortedsGetWorkspaceSize(const aclTensor* sortedSequence,
    const aclScalar* self, const bool outInt32, const bool right, const aclTensor* sorter, aclTensor* out,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnSearchSorteds(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_SEARCHSORTED_H_
