// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_KV_RMS_NORM_ROPE_CACHE_H_
#define FOOTHILL_ACLNNOP_ACLNN_KV_RMS_NORM_ROPE_CACHE_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// Of each row, caches RmsNorm of the first part, which is as long as gamma, and InterleaveRope of the rest.
ACLNN_API aclnnStatus aclnnKvRmsNormRopeCacheGetWorkspaceSize(const aclTensor* kv, const aclTensor* gamma,
    const aclTensor* cos, const aclTensor* sin, const aclTensor* index, aclTensor* kCacheRef,
    aclTensor* ckvCacheRef, const aclTensor* kRopeScale, const aclTensor* ckvScale,
    const aclTensor* kRopeOffset, const aclTensor* ckvOffset, double epsilon, const char* cacheMode,
    bool isOutputKv, aclTensor* kRopeOut, aclTensor* ckvOut, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnKvRmsNormRopeCache(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_KV_RMS_NORM_ROPE_CACHE_H_
