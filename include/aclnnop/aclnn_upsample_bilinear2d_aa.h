// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_UPSAMPLE_BILINEAR2D_AA_H_
#define FOOTHILL_ACLNNOP_ACLNN_UPSAMPLE_BILINEAR2D_AA_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// UpsampleBilinear2d, with antialiasing.
ACLNN_API aclnnStatus aclnnUpsampleBilinear2dAAGetWorkspaceSize(const aclTensor* input,
    const aclIntArray* outputSize, bool alignCorners, double scalesH, double scalesW, aclTensor* out,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnUpsampleBilinear2dAA(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_UPSAMPLE_BILINEAR2D_AA_H_
