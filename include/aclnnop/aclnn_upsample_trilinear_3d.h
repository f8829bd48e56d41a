// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_UPSAMPLE_TRILINEAR_3D_H_
#define FOOTHILL_ACLNNOP_ACLNN_UPSAMPLE_TRILINEAR_3D_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// UpsampleBilinear2d, on three axes.
ACLNN_API aclnnStatus aclnnUpsampleTrilinear3dGetWorkspaceSize(const aclTensor* self,
    const aclIntArray* outputSize, bool alignCorners, double scalesD, double scalesH, double scalesW,
    aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnUpsampleTrilinear3d(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_UPSAMPLE_TRILINEAR_3D_H_
