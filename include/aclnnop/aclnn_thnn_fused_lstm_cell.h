// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_THNN_FUSED_LSTM_CELL_H_
#define FOOTHILL_ACLNNOP_ACLNN_THNN_FUSED_LSTM_CELL_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// One step of an LSTM, from the two products. storageOut gets the four gates.
ACLNN_API aclnnStatus aclnnThnnFusedLstmCellGetWorkspaceSize(const aclTensor* inputGates,
    const aclTensor* hiddenGates, const aclTensor* cx, const aclTensor* inputBiasOptional,
    const aclTensor* hiddenBiasOptional, aclTensor* hyOut, aclTensor* cyOut, aclTensor* storageOut,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnThnnFusedLstmCell(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_THNN_FUSED_LSTM_CELL_H_
