// Makes the arguments of an operator from those of a legacy call, as its row of operators/legacy/table.h
// says.
#pragma once

#include <set>

#include "api/aclop/descriptors.h"
#include "api/direct_launch.h"
#include "operators/legacy/table.h"

namespace foothill::api {

struct LegacyTensor {
  const aclTensorDesc* desc;
  const aclDataBuffer* buffer;
};

struct LegacyCall {
  std::vector<LegacyTensor> inputs;
  std::vector<LegacyTensor> outputs;
  const aclopAttr& attributes;
  // As cubeMathType.
  int64_t matmul_math;
  int64_t convolution_math;
};

void LowerLegacy(const ops::LegacyOperator& row, const LegacyCall& call, DirectLaunch& launch);

}  // namespace foothill::api
