// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_ROTARY_POSITION_EMBEDDING_H_
#define FOOTHILL_ACLNNOP_ACLNN_ROTARY_POSITION_EMBEDDING_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// x * cos + r * sin, where r has each pair (a, b) of the last axis as (-b, a). The pairs are halves in mode
// 0, neighbours in 1, and quarters in 2. Mode 3 is 0, of the even elements and then the odd ones.
ACLNN_API aclnnStatus aclnnRotaryPositionEmbeddingGetWorkspaceSize(const aclTensor* x, const aclTensor* cos,
    const aclTensor* sin, int64_t mode, aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnRotaryPositionEmbedding(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_ROTARY_POSITION_EMBEDDING_H_
