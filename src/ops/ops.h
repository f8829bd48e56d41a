// The operators. Each checks its arguments in the vendor's order, then adds its work to the call's plan.
// The public headers in include/aclnnop say what they mean.
#pragma once

#include "ops/call.h"
#include "ops/scalar.h"

namespace foothill::ops {

// ---- repeat.cc
void Repeat(Call& call, const Tensor& self, Ints repeats, const Tensor& out);
void Expand(Call& call, const Tensor& self, Ints size, const Tensor& out);

// ---- repeat_interleave.cc
void RepeatInterleaveTensor(Call& call, const Tensor& repeats, int64_t output_size, const Tensor& out);
void RepeatInterleave(Call& call, const Tensor& self, const Tensor& repeats, int64_t output_size,
                      const Tensor& out);
void RepeatInterleaveInt(Call& call, const Tensor& self, int64_t repeats, int64_t output_size,
                         const Tensor& out);
void RepeatInterleaveWithDim(Call& call, const Tensor& self, const Tensor& repeats, int64_t dim,
                             int64_t output_size, const Tensor& out);
void RepeatInterleaveIntWithDim(Call& call, const Tensor& self, int64_t repeats, int64_t dim,
                                int64_t output_size, const Tensor& out);

// ---- join.cc
void Stack(Call& call, Tensors tensors, int64_t dim, const Tensor& out);
void Cat(Call& call, Tensors tensors, int64_t dim, const Tensor& out);

// ---- split.cc
void SplitTensor(Call& call, const Tensor& self, uint64_t piece, int64_t dim, Tensors out);
void SplitWithSize(Call& call, const Tensor& self, Ints sizes, int64_t dim, Tensors out);

// ---- pad.cc
void ReplicationPad1d(Call& call, const Tensor& self, Ints padding, const Tensor& out);
void ReplicationPad2d(Call& call, const Tensor& self, Ints padding, const Tensor& out);
void ReplicationPad3d(Call& call, const Tensor& self, Ints padding, const Tensor& out);
void ReflectionPad1d(Call& call, const Tensor& self, Ints padding, const Tensor& out);
void ReflectionPad2d(Call& call, const Tensor& self, Ints padding, const Tensor& out);
void ReflectionPad3d(Call& call, const Tensor& self, Ints padding, const Tensor& out);
void CircularPad2d(Call& call, const Tensor& self, Ints padding, const Tensor& out);
void CircularPad3d(Call& call, const Tensor& self, Ints padding, const Tensor& out);
void ConstantPadNd(Call& call, const Tensor& self, Ints pad, const Scalar& value, const Tensor& out);

// ---- slice.cc
void StridedSliceAssignV2(Call& call, const Tensor& var, const Tensor& value, Ints begin, Ints end,
                          Ints strides, Ints axes);
void Slice(Call& call, const Tensor& self, int64_t dim, int64_t start, int64_t end, int64_t step,
           const Tensor& out);
void SliceV2(Call& call, const Tensor& self, Ints starts, Ints ends, Ints axes, Ints steps,
             const Tensor& out);

// ---- reorder.cc
void Permute(Call& call, const Tensor& self, Ints dims, const Tensor& out);
void Flip(Call& call, const Tensor& self, Ints dims, const Tensor& out);
void Roll(Call& call, const Tensor& x, Ints shifts, Ints dims, const Tensor& out);

// ---- copy.cc
void InplaceCopy(Call& call, const Tensor& self, const Tensor& src);
void Cast(Call& call, const Tensor& self, aclDataType dtype, const Tensor& out);
void InplaceFillScalar(Call& call, const Tensor& self, const Scalar& value);
void InplaceZero(Call& call, const Tensor& self);

// ---- index.cc
void IndexSelect(Call& call, const Tensor& self, int64_t dim, const Tensor& index, const Tensor& out);
void InplaceIndexCopy(Call& call, const Tensor& self, int64_t dim, const Tensor& index, const Tensor& source);

}  // namespace foothill::ops
