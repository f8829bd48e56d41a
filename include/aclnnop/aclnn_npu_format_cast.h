// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_NPU_FORMAT_CAST_H_
#define FOOTHILL_ACLNNOP_ACLNN_NPU_FORMAT_CAST_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// Copies a tensor from one format to another.
ACLNN_API aclnnStatus aclnnNpuFormatCastGetWorkspaceSize(const aclTensor* srcTensor, aclTensor* dstTensor,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnNpuFormatCast(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

// The shape of the storage that a tensor takes in a format. The caller frees *dstShape with delete[].
ACLNN_API aclnnStatus aclnnNpuFormatCastCalculateSizeAndFormat(const aclTensor* srcTensor, int dstFormat,
    int additionalDtype, int64_t** dstShape, uint64_t* dstShapeSize, int* actualFormat);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_NPU_FORMAT_CAST_H_
