// The entry points of the operators.
#include "aclnnop/aclnn_repeat.h"
#include "aclnnop/aclnn_repeat_interleave.h"
#include "aclnnop/aclnn_replication_pad1d.h"
#include "aclnnop/aclnn_stack.h"
#include "aclnnop/aclnn_strided_slice_assign_v2.h"
#include "api/planning.h"
#include "ops/ops.h"

using namespace foothill;
using namespace foothill::api;

// Defines phase two, and opens the definition of phase one, in which FH_PLAN plans the call.
#define FH_OPERATOR(name, ...)                                                              \
  aclnnStatus aclnn##name(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, \
                          aclrtStream stream) {                                             \
    return Launch(__func__, workspace, workspaceSize, executor, stream);                    \
  }                                                                                         \
  aclnnStatus aclnn##name##GetWorkspaceSize(__VA_ARGS__, uint64_t* workspaceSize, aclOpExecutor** executor)

#define FH_PLAN(name, ...) PlanCall<ops::name>("aclnn" #name, workspaceSize, executor, __VA_ARGS__)

FH_OPERATOR(Repeat, const aclTensor* self, const aclIntArray* repeats, aclTensor* out) {
  return FH_PLAN(Repeat, In("self", self), In("repeats", repeats), Out("out", out));
}

FH_OPERATOR(Stack, const aclTensorList* tensors, int64_t dim, aclTensor* out) {
  // The one operator with another status for a null argument.
  return PlanCall<ops::Stack, ACLNN_ERR_INNER_NULLPTR>("aclnnStack", workspaceSize, executor,
                                                       In("tensors", tensors), dim, Out("out", out));
}

FH_OPERATOR(ReplicationPad1d, const aclTensor* self, const aclIntArray* padding, aclTensor* out) {
  return FH_PLAN(ReplicationPad1d, In("self", self), In("padding", padding), Out("out", out));
}

FH_OPERATOR(StridedSliceAssignV2, aclTensor* varRef, const aclTensor* inputValue, const aclIntArray* begin,
            const aclIntArray* end, const aclIntArray* strides, const aclIntArray* axesOptional) {
  return FH_PLAN(StridedSliceAssignV2, Updated("varRef", varRef), In("inputValue", inputValue),
                 In("begin", begin), In("end", end), In("strides", strides),
                 Optional("axesOptional", axesOptional));
}

FH_OPERATOR(RepeatInterleaveTensor, const aclTensor* repeats, int64_t outputSize, aclTensor* out) {
  return FH_PLAN(RepeatInterleaveTensor, In("repeats", repeats), outputSize, Out("out", out));
}
