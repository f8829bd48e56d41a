// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_AMP_UPDATE_SCALE_H_
#define FOOTHILL_ACLNNOP_ACLNN_AMP_UPDATE_SCALE_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// Lowers the scale after an overflow, and raises it after growthInterval steps with none.
ACLNN_API aclnnStatus aclnnAmpUpdateScaleGetWorkspaceSize(const aclTensor* currentScale,
    const aclTensor* growthTracker, const aclTensor* foundInf, double growthFactor, double backoffFactor,
    int64_t growthInterval, const aclTensor* updatedScale, const aclTensor* updatedGrowthTracker,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnAmpUpdateScale(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_AMP_UPDATE_SCALE_H_
