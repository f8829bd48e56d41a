#include "api/planning.h"

namespace foothill::api {

Planning::Planning(const char* name, int null_status)
    : executor_(new aclOpExecutor), null_status_(null_status) {
  executor_->name = name;
}

void Planning::RequireItems(const Argument<aclTensorList>& list) {
  const std::vector<const aclTensor*>& items = list.descriptor->items;
  const auto null = std::ranges::find(items, nullptr);
  FH_CHECK(null == items.end(), null_status_, "{}[{}] is null", list.name, null - items.begin());
  tensors_ += items.size();
}

std::vector<ops::Tensor> Planning::Unpack(Argument<aclTensorList> list) {
  std::vector<ops::Tensor> tensors;
  tensors.reserve(list.descriptor->items.size());
  for (const aclTensor* item : list.descriptor->items)
    tensors.push_back(Register({list.name, std::ssize(tensors)}, *item, list.role));
  return tensors;
}

ops::Tensor Planning::Register(Name name, const aclTensor& tensor, Role role) {
  const Layout& layout = tensor.layout;
  FH_REQUIRE(layout.fault.empty(), "{} {}", name, layout.fault);
  FH_REQUIRE(role == Role::kInput || !layout.overlaps_itself,
             "{} has shape {} and strides {}, but an output may not overlap itself", name,
             tensor.statement.shape, tensor.statement.strides);
  const size_t index = executor_->buffers.size();
  if (index == 0) {
    executor_->descriptors.reserve(tensors_);
    executor_->buffers.reserve(tensors_);
  }
  executor_->descriptors.push_back(&tensor);
  executor_->buffers.push_back({name, static_cast<Byte*>(tensor.data), layout.bounds, role != Role::kInput});
  if (layout.leaves_storage && role != Role::kOutput && !leaves_storage_ && !layout.view.contiguous())
    leaves_storage_ = index;

  ops::Tensor result{layout.view, name, tensor.statement.format};
  result.origin.slot = kFirstOperandSlot + static_cast<int>(index);
  return result;
}

void Planning::Finish(uint64_t* workspace_bytes, aclOpExecutor** executor) {
  if (leaves_storage_ && !plan().steps.empty()) {
    const Statement& stated = executor_->descriptors[*leaves_storage_]->statement;
    Fail(ACLNN_ERR_INNER_NULLPTR,
         "{} has shape {}, strides {} and offset {}, which leave its storage of shape {}",
         executor_->buffers[*leaves_storage_].name, stated.shape, stated.strides, stated.offset,
         stated.storage_shape);
  }
  *workspace_bytes = executor_->workspace_bytes = runtime::WorkspaceNeeded(plan(), executor_->buffers);
  *executor = executor_.release();
}

}  // namespace foothill::api
