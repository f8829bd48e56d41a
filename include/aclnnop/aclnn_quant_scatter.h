// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_QUANT_SCATTER_H_
#define FOOTHILL_ACLNNOP_ACLNN_QUANT_SCATTER_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// Quantizes each entry of updates, and writes it along `axis` from its index on. An index may be a pair,
// whose first names the entry.
ACLNN_API aclnnStatus aclnnInplaceQuantScatterGetWorkspaceSize(aclTensor* selfRef, const aclTensor* indices,
    const aclTensor* updates, const aclTensor* quantScales, const aclTensor* quantZeroPoints, int64_t axis,
    int64_t quantAxis, int64_t reduction, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnInplaceQuantScatter(void* workspace, uint64_t workspaceSize,
    aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_QUANT_SCATTER_H_
