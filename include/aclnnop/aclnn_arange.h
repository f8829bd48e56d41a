// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_ARANGE_H_
#define FOOTHILL_ACLNNOP_ACLNN_ARANGE_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// start, start + step and so on, in row-major order until `out` is full, whatever its shape.
ACLNN_API aclnnStatus aclnnArangeGetWorkspaceSize(const aclScalar* start, const aclScalar* end,
    const aclScalar* step, aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnArange(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_ARANGE_H_
