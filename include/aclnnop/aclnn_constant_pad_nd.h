// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_CONSTANT_PAD_ND_H_
#define FOOTHILL_ACLNNOP_ACLNN_CONSTANT_PAD_ND_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// `pad` holds (before, after) pairs, from the last axis on. A negative entry crops.
ACLNN_API aclnnStatus aclnnConstantPadNdGetWorkspaceSize(const aclTensor* self, const aclIntArray* pad,
    const aclScalar* value, aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnConstantPadNd(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_CONSTANT_PAD_ND_H_
