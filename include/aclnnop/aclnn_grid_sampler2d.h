// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_GRID_SAMPLER2D_H_
#define FOOTHILL_ACLNNOP_ACLNN_GRID_SAMPLER2D_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// As aten.grid_sampler_2d. interpolationMode is 0 for bilinear, 1 for nearest or 2 for bicubic, and
// paddingMode 0 for zeros, 1 for the border or 2 for reflection.
ACLNN_API aclnnStatus aclnnGridSampler2DGetWorkspaceSize(const aclTensor* input, const aclTensor* grid,
    int64_t interpolationMode, int64_t paddingMode, bool alignCorners, aclTensor* out,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnGridSampler2D(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_GRID_SAMPLER2D_H_
