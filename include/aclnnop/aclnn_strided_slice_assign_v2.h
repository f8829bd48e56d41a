// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_STRIDED_SLICE_ASSIGN_V2_H_
#define FOOTHILL_ACLNNOP_ACLNN_STRIDED_SLICE_ASSIGN_V2_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// varRef[begin:end:strides] = inputValue. Entry i applies to axis axesOptional[i], or to axis i.
ACLNN_API aclnnStatus aclnnStridedSliceAssignV2GetWorkspaceSize(aclTensor* varRef,
    const aclTensor* inputValue, const aclIntArray* begin, const aclIntArray* end, const aclIntArray* strides,
    const aclIntArray* axesOptional, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnStridedSliceAssignV2(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_STRIDED_SLICE_ASSIGN_V2_H_
