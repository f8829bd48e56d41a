#include "api/aclnn/observation.h"

namespace foothill::api {
namespace {

using runtime::Observer;

runtime::Operand OperandOf(const aclOpExecutor& executor, size_t index) {
  const aclTensor& tensor = *executor.descriptors[index];
  return {.name = executor.buffers[index].name,
          .data = tensor.memory.data,
          .view = tensor.layout.view,
          .shape = tensor.description.shape,
          .strides = tensor.description.strides,
          .storage_shape = tensor.description.storage_shape,
          .offset = tensor.description.offset,
          .leaves_storage = tensor.layout.leaves_storage};
}

}  // namespace

void NotifyPlanned(aclOpExecutor& executor, Plan& plan) {
  std::vector<runtime::Operand> operands;
  operands.reserve(executor.descriptors.size());
  for (size_t i = 0; i < executor.descriptors.size(); ++i) operands.push_back(OperandOf(executor, i));
  Notify(&Observer::OnPlanned, executor.name, operands, plan, executor.workspace_bytes);
  TrackHandle(&executor, "aclOpExecutor");
}

[[gnu::noinline]] void NotifyLaunch(const aclOpExecutor& executor, const void* workspace,
                                    uint64_t workspace_bytes) {
  for (size_t i = 0; i < executor.descriptors.size(); ++i) {
    RequireLive(executor.buffers[i].name, executor.descriptors[i]);
    Notify(&Observer::OnOperand, OperandOf(executor, i));
  }
  Notify(&Observer::OnWorkspace, workspace, workspace_bytes, executor.workspace_bytes);
}

}  // namespace foothill::api
