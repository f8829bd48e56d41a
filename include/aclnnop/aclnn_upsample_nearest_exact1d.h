// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_UPSAMPLE_NEAREST_EXACT1D_H_
#define FOOTHILL_ACLNNOP_ACLNN_UPSAMPLE_NEAREST_EXACT1D_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// Position i is position (i + 0.5) * in / out of self, rounded down. A positive scale takes the place of out
// / in.
ACLNN_API aclnnStatus aclnnUpsampleNearestExact1dGetWorkspaceSize(const aclTensor* self,
    const aclIntArray* outputSize, double scales, aclTensor* out, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnUpsampleNearestExact1d(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_UPSAMPLE_NEAREST_EXACT1D_H_
