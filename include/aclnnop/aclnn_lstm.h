// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_LSTM_H_
#define FOOTHILL_ACLNNOP_ACLNN_LSTM_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// As torch.lstm, with no dropout. With batchSizes, the input has a row for each step of each sequence,
// padding included.
ACLNN_API aclnnStatus aclnnLSTMGetWorkspaceSize(const aclTensor* input, const aclTensorList* params,
    const aclTensorList* hx, const aclTensor* batchSizes, bool hasBias, int64_t numLayers, double dropout,
    bool train, bool bidirectional, bool batchFirst, aclTensor* output, aclTensor* hy, aclTensor* cy,
    aclTensorList* iOut, aclTensorList* jOut, aclTensorList* fOut, aclTensorList* oOut, aclTensorList* hOut,
    aclTensorList* cOut, aclTensorList* tanhCOut, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnLSTM(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
    aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_LSTM_H_
