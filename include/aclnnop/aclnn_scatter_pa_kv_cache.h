// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_SCATTER_PA_KV_CACHE_H_
#define FOOTHILL_ACLNNOP_ACLNN_SCATTER_PA_KV_CACHE_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// Writes each token's key and value to its slot of a paged cache. A negative slot is left out.
ACLNN_API aclnnStatus aclnnScatterPaKvCacheGetWorkspaceSize(const aclTensor* key, aclTensor* keyCacheRef,
    const aclTensor* slotMapping, const aclTensor* value, aclTensor* valueCacheRef,
    const aclTensor* compressLens, const aclTensor* compressSeqOffsets, const aclTensor* seqLens,
    const char* cacheMode, const char* scatterMode, const aclIntArray* strides, const aclIntArray* offsets,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnScatterPaKvCache(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_SCATTER_PA_KV_CACHE_H_
