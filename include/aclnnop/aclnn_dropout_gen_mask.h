// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_DROPOUT_GEN_MASK_H_
#define FOOTHILL_ACLNNOP_ACLNN_DROPOUT_GEN_MASK_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// A bit for each element of `shape`, the lowest first, which is 0 with the chance `prob`. out has whole
// blocks of 16 bytes.
ACLNN_API aclnnStatus aclnnDropoutGenMaskGetWorkspaceSize(const aclIntArray* shape, double prob, int64_t seed,
    int64_t offset, aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnDropoutGenMask(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

// DropoutGenMask, whatever probDataType is.
ACLNN_API aclnnStatus aclnnDropoutGenMaskV2GetWorkspaceSize(const aclIntArray* shape, double prob,
    int64_t seed, int64_t offset, aclDataType probDataType, aclTensor* out, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnDropoutGenMaskV2(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

// DropoutGenMaskV2, with its seed and offset in device memory. `offset` is added to the second.
ACLNN_API aclnnStatus aclnnDropoutGenMaskV2TensorGetWorkspaceSize(const aclIntArray* shape, double prob,
    const aclTensor* seedTensor, const aclTensor* offsetTensor, int64_t offset, aclDataType probDataType,
    aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnDropoutGenMaskV2Tensor(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_DROPOUT_GEN_MASK_H_
