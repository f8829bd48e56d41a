// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_STRIDED_SLICE_H_
#define FOOTHILL_ACLNNOP_ACLNN_STRIDED_SLICE_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// self[begin:end:strides], with the masks of TensorFlow's strided_slice.
ACLNN_API aclnnStatus aclnnStridedSliceGetWorkspaceSize(const aclTensor* self, const aclIntArray* begin,
    const aclIntArray* end, const aclIntArray* strides, int64_t beginMask, int64_t endMask,
    int64_t ellipsisMask, int64_t newAxisMask, int64_t shrinkAxisMask, aclTensor* out,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnStridedSlice(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_STRIDED_SLICE_H_
