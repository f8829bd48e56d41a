// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_BLOCK_SPARSE_ATTENTION_H_
#define FOOTHILL_ACLNNOP_ACLNN_BLOCK_SPARSE_ATTENTION_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// Attention in which each block of queries sees the blocks of keys that the mask chooses.
ACLNN_API aclnnStatus aclnnBlockSparseAttentionGetWorkspaceSize(const aclTensor* query, const aclTensor* key,
    const aclTensor* value, const aclTensor* blockSparseMask, const aclTensor* attenMask,
    const aclIntArray* blockShape, const aclIntArray* actualSeqLengths, const aclIntArray* actualSeqLengthsKv,
    const aclTensor* blockTable, const char* qInputLayout, const char* kvInputLayout,
    int64_t numKeyValueHeads, int64_t maskType, double scaleValue, int64_t innerPrecise, int64_t blockSize,
    int64_t preTokens, int64_t nextTokens, int64_t softmaxLseFlag, aclTensor* attentionOut,
    aclTensor* softmaxLse, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnBlockSparseAttention(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_BLOCK_SPARSE_ATTENTION_H_
