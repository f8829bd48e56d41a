// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_HISTC_H_
#define FOOTHILL_ACLNNOP_ACLNN_HISTC_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// How many elements fall into each of `bins` equal parts of min to max, or if those are equal, of the data's
// range.
ACLNN_API aclnnStatus aclnnHistcGetWorkspaceSize(const aclTensor* self, int64_t bins, const aclScalar* min,
    const aclScalar* max, aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnHistc(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_HISTC_H_
