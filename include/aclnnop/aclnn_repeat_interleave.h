// Repeating each element in place.
#ifndef FOOTHILL_ACLNNOP_ACLNN_REPEAT_INTERLEAVE_H_
#define FOOTHILL_ACLNNOP_ACLNN_REPEAT_INTERLEAVE_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

// Writes each index i repeats[i] times. The counts must add up to `outputSize`.
ACLNN_API aclnnStatus aclnnRepeatInterleaveTensorGetWorkspaceSize(const aclTensor* repeats,
                                                                  int64_t outputSize, aclTensor* out,
                                                                  uint64_t* workspaceSize,
                                                                  aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnRepeatInterleaveTensor(void* workspace, uint64_t workspaceSize,
                                                  aclOpExecutor* executor, aclrtStream stream);

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_REPEAT_INTERLEAVE_H_
