// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_ROPE_WITH_SIN_COS_CACHE_V2_H_
#define FOOTHILL_ACLNNOP_ACLNN_ROPE_WITH_SIN_COS_CACHE_V2_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// Turns the first part of each head by the cosines and sines that a row of the cache has for its position.
// With several positions for a token, each serves a section of the angles; or in cacheMode 1, every third.
ACLNN_API aclnnStatus aclnnRopeWithSinCosCacheV2GetWorkspaceSize(const aclTensor* positions,
    const aclTensor* queryIn, const aclTensor* keyIn, const aclTensor* cosSinCache,
    const aclIntArray* mropeSection, int64_t headSize, bool isNeoxStyle, int64_t cacheMode,
    aclTensor* queryOut, aclTensor* keyOut, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnRopeWithSinCosCacheV2(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_ROPE_WITH_SIN_COS_CACHE_V2_H_
