// The operators. Each checks its arguments in the vendor's order, then adds its work to the call's plan.
// The public headers in include/aclnnop say what they mean.
#pragma once

#include "ops/call.h"

namespace foothill::ops {

void Repeat(Call& call, const Tensor& self, Ints repeats, const Tensor& out);
void Stack(Call& call, Tensors tensors, int64_t dim, const Tensor& out);
void ReplicationPad1d(Call& call, const Tensor& self, Ints padding, const Tensor& out);
void StridedSliceAssignV2(Call& call, const Tensor& var, const Tensor& value, Ints begin, Ints end,
                          Ints strides, Ints axes);
void RepeatInterleaveTensor(Call& call, const Tensor& repeats, int64_t output_size, const Tensor& out);

}  // namespace foothill::ops
