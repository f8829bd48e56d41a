// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_TRANSFORM_BIAS_RESCALE_QKV_H_
#define FOOTHILL_ACLNNOP_ACLNN_TRANSFORM_BIAS_RESCALE_QKV_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// Adds the bias to [batch, tokens, 3 * hidden], and gives each third as [batch, heads, tokens, width]. The
// query is divided by the root of that width.
ACLNN_API aclnnStatus aclnnTransformBiasRescaleQkvGetWorkspaceSize(const aclTensor* qkv,
    const aclTensor* qkvBias, int64_t numHeads, const aclTensor* qOut, const aclTensor* kOut,
    const aclTensor* vOut, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnTransformBiasRescaleQkv(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_TRANSFORM_BIAS_RESCALE_QKV_H_
