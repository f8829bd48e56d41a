// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_UPSAMPLE_NEAREST_2D_H_
#define FOOTHILL_ACLNNOP_ACLNN_UPSAMPLE_NEAREST_2D_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// Position i of each image axis is position i * in / out of self, rounded down. The format is NCHW or NHWC.
ACLNN_API aclnnStatus aclnnUpsampleNearest2dGetWorkspaceSize(const aclTensor* self,
    const aclIntArray* outputSize, aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnUpsampleNearest2d(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_UPSAMPLE_NEAREST_2D_H_
