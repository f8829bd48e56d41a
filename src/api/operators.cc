// The entry points of the operators.
#include "aclnnop/aclnn_cast.h"
#include "aclnnop/aclnn_cat.h"
#include "aclnnop/aclnn_circular_pad2d.h"
#include "aclnnop/aclnn_circular_pad3d.h"
#include "aclnnop/aclnn_constant_pad_nd.h"
#include "aclnnop/aclnn_copy.h"
#include "aclnnop/aclnn_expand.h"
#include "aclnnop/aclnn_fill_scalar.h"
#include "aclnnop/aclnn_flip.h"
#include "aclnnop/aclnn_index_copy.h"
#include "aclnnop/aclnn_index_select.h"
#include "aclnnop/aclnn_permute.h"
#include "aclnnop/aclnn_reflection_pad1d.h"
#include "aclnnop/aclnn_reflection_pad2d.h"
#include "aclnnop/aclnn_reflection_pad3d.h"
#include "aclnnop/aclnn_repeat.h"
#include "aclnnop/aclnn_repeat_interleave.h"
#include "aclnnop/aclnn_replication_pad1d.h"
#include "aclnnop/aclnn_replication_pad2d.h"
#include "aclnnop/aclnn_replication_pad3d.h"
#include "aclnnop/aclnn_roll.h"
#include "aclnnop/aclnn_slice.h"
#include "aclnnop/aclnn_slice_v2.h"
#include "aclnnop/aclnn_split_tensor.h"
#include "aclnnop/aclnn_split_with_size.h"
#include "aclnnop/aclnn_stack.h"
#include "aclnnop/aclnn_strided_slice_assign_v2.h"
#include "aclnnop/aclnn_zero.h"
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

FH_OPERATOR(RepeatInterleave, const aclTensor* self, const aclTensor* repeats, int64_t outputSize,
            aclTensor* out) {
  return FH_PLAN(RepeatInterleave, In("self", self), In("repeats", repeats), outputSize, Out("out", out));
}

FH_OPERATOR(RepeatInterleaveInt, const aclTensor* self, int64_t repeats, int64_t outputSize, aclTensor* out) {
  return FH_PLAN(RepeatInterleaveInt, In("self", self), repeats, outputSize, Out("out", out));
}

FH_OPERATOR(RepeatInterleaveWithDim, const aclTensor* self, const aclTensor* repeats, int64_t dim,
            int64_t outputSize, aclTensor* out) {
  return FH_PLAN(RepeatInterleaveWithDim, In("self", self), In("repeats", repeats), dim, outputSize,
                 Out("out", out));
}

FH_OPERATOR(RepeatInterleaveIntWithDim, const aclTensor* self, int64_t repeats, int64_t dim,
            int64_t outputSize, aclTensor* out) {
  return FH_PLAN(RepeatInterleaveIntWithDim, In("self", self), repeats, dim, outputSize, Out("out", out));
}

FH_OPERATOR(Expand, const aclTensor* self, const aclIntArray* size, aclTensor* out) {
  return FH_PLAN(Expand, In("self", self), In("size", size), Out("out", out));
}

FH_OPERATOR(Cat, const aclTensorList* tensors, int64_t dim, aclTensor* out) {
  return FH_PLAN(Cat, In("tensors", tensors), dim, OptionalOut("out", out));
}

FH_OPERATOR(SplitTensor, const aclTensor* self, uint64_t splitSections, int64_t dim, aclTensorList* out) {
  return FH_PLAN(SplitTensor, In("self", self), splitSections, dim, Out("out", out));
}

FH_OPERATOR(SplitWithSize, const aclTensor* self, const aclIntArray* splitSize, int64_t dim,
            aclTensorList* out) {
  return FH_PLAN(SplitWithSize, In("self", self), In("splitSize", splitSize), dim, Out("out", out));
}

FH_OPERATOR(ConstantPadNd, const aclTensor* self, const aclIntArray* pad, const aclScalar* value,
            aclTensor* out) {
  return FH_PLAN(ConstantPadNd, In("self", self), In("pad", pad), In("value", value), Out("out", out));
}

FH_OPERATOR(Slice, const aclTensor* self, int64_t dim, int64_t start, int64_t end, int64_t step,
            aclTensor* out) {
  return FH_PLAN(Slice, In("self", self), dim, start, end, step, Out("out", out));
}

FH_OPERATOR(SliceV2, const aclTensor* self, const aclIntArray* starts, const aclIntArray* ends,
            const aclIntArray* axes, const aclIntArray* steps, aclTensor* out) {
  return FH_PLAN(SliceV2, In("self", self), In("starts", starts), In("ends", ends), In("axes", axes),
                 In("steps", steps), Out("out", out));
}

FH_OPERATOR(Permute, const aclTensor* self, const aclIntArray* dims, aclTensor* out) {
  return FH_PLAN(Permute, In("self", self), In("dims", dims), Out("out", out));
}

FH_OPERATOR(Flip, const aclTensor* self, const aclIntArray* dims, aclTensor* out) {
  return FH_PLAN(Flip, In("self", self), In("dims", dims), Out("out", out));
}

FH_OPERATOR(Roll, const aclTensor* x, const aclIntArray* shifts, const aclIntArray* dims, aclTensor* out) {
  return FH_PLAN(Roll, In("x", x), In("shifts", shifts), In("dims", dims), Out("out", out));
}

FH_OPERATOR(Cast, const aclTensor* self, aclDataType dtype, aclTensor* out) {
  return FH_PLAN(Cast, In("self", self), dtype, Out("out", out));
}

FH_OPERATOR(InplaceCopy, aclTensor* selfRef, const aclTensor* src) {
  return FH_PLAN(InplaceCopy, Out("selfRef", selfRef), In("src", src));
}

FH_OPERATOR(InplaceFillScalar, aclTensor* selfRef, const aclScalar* value) {
  return FH_PLAN(InplaceFillScalar, Out("selfRef", selfRef), In("value", value));
}

FH_OPERATOR(InplaceZero, aclTensor* selfRef) { return FH_PLAN(InplaceZero, Out("selfRef", selfRef)); }

FH_OPERATOR(IndexSelect, const aclTensor* self, int64_t dim, const aclTensor* index, aclTensor* out) {
  return FH_PLAN(IndexSelect, In("self", self), dim, In("index", index), Out("out", out));
}

FH_OPERATOR(InplaceIndexCopy, aclTensor* selfRef, int64_t dim, const aclTensor* index,
            const aclTensor* source) {
  return FH_PLAN(InplaceIndexCopy, Updated("selfRef", selfRef), dim, In("index", index),
                 In("source", source));
}

FH_OPERATOR(ReplicationPad2d, const aclTensor* self, const aclIntArray* padding, aclTensor* out) {
  return FH_PLAN(ReplicationPad2d, In("self", self), In("padding", padding), Out("out", out));
}

FH_OPERATOR(ReplicationPad3d, const aclTensor* self, const aclIntArray* padding, aclTensor* out) {
  return FH_PLAN(ReplicationPad3d, In("self", self), In("padding", padding), Out("out", out));
}

FH_OPERATOR(ReflectionPad1d, const aclTensor* self, const aclIntArray* padding, aclTensor* out) {
  return FH_PLAN(ReflectionPad1d, In("self", self), In("padding", padding), Out("out", out));
}

FH_OPERATOR(ReflectionPad2d, const aclTensor* self, const aclIntArray* padding, aclTensor* out) {
  return FH_PLAN(ReflectionPad2d, In("self", self), In("padding", padding), Out("out", out));
}

FH_OPERATOR(ReflectionPad3d, const aclTensor* self, const aclIntArray* padding, aclTensor* out) {
  return FH_PLAN(ReflectionPad3d, In("self", self), In("padding", padding), Out("out", out));
}

FH_OPERATOR(CircularPad2d, const aclTensor* self, const aclIntArray* padding, aclTensor* out) {
  return FH_PLAN(CircularPad2d, In("self", self), In("padding", padding), Out("out", out));
}

FH_OPERATOR(CircularPad3d, const aclTensor* self, const aclIntArray* padding, aclTensor* out) {
  return FH_PLAN(CircularPad3d, In("self", self), In("padding", padding), Out("out", out));
}
