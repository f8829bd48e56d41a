// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_BLOCK_SPARSE_ATTENTION_GRAD_H_
#define FOOTHILL_ACLNNOP_ACLNN_BLOCK_SPARSE_ATTENTION_GRAD_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// The gradients of BlockSparseAttention.
ACLNN_API aclnnStatus aclnnBlockSparseAttentionGradGetWorkspaceSize(const aclTensor* dOut,
    const aclTensor* query, const aclTensor* key, const aclTensor* value, const aclTensor* attentionOut,
    const aclTensor* softmaxLse, const aclTensor* blockSparseMask, const aclTensor* attenMask,
    const aclIntArray* blockShape, const aclIntArray* actualSeqLengths, const aclIntArray* actualSeqLengthsKv,
    const char* qInputLayout, const char* kvInputLayout, int64_t numKeyValueHeads, int64_t maskType,
    double scaleValue, int64_t preTokens, int64_t nextTokens, aclTensor* dQuery, aclTensor* dKey,
    aclTensor* dValue, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnBlockSparseAttentionGrad(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_BLOCK_SPARSE_ATTENTION_GRAD_H_
