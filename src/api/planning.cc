#include "api/planning.h"

#include "api/inspection.h"
#include "runtime/trace.h"

namespace foothill::api {

Planning::Planning(const char* name, int null_status)
    : executor_(std::make_shared<aclOpExecutor>()),
      null_status_(null_status),
      observed_(check::Enabled() || runtime::Trace::Get() != nullptr) {
  executor_->name = name;
}

void Planning::RequireItems(const Argument<aclTensorList>& list) {
  const std::vector<const aclTensor*>& items = list.descriptor->items;
  const auto null = std::ranges::find(items, nullptr);
  FH_CHECK(null == items.end(), null_status_, "{}[{}] is null", list.name, null - items.begin());
  tensors_ += items.size();
  for (int64_t i = 0; observed_ && i < std::ssize(items); ++i) RequireLive({list.name, i}, items[i]);
}

std::vector<ops::Tensor> Planning::Unpack(Argument<aclTensorList> list) {
  std::vector<ops::Tensor> tensors;
  tensors.reserve(list.descriptor->items.size());
  const std::vector<const aclTensor*>& items = list.descriptor->items;
  for (int64_t i = 0; i < std::ssize(items); ++i) {
    // The descriptors of a long list lie all over the heap.
    constexpr int64_t kAhead = 8;
    const aclTensor* later = items[std::min(i + kAhead, std::ssize(items) - 1)];
    __builtin_prefetch(later);
    __builtin_prefetch(&later->layout.bounds.end);
    __builtin_prefetch(later->layout.view.axes.begin());
    const int slot = Register({list.name, i}, *items[i], list.role);
    tensors.emplace_back(items[i]->layout.view, Name{list.name, i}, items[i]->layout.format).origin.slot =
        slot;
  }
  return tensors;
}

ops::Scalar Planning::Unpack(Argument<aclScalar> scalar) {
  return {{scalar.name}, ops::DTypeOf({scalar.name}, scalar.descriptor->dtype), scalar.descriptor->bytes};
}

ops::Tensor Planning::UnpackPresent(Argument<aclTensor> tensor) {
  const int slot = Register({tensor.name}, *tensor.descriptor, tensor.role);
  ops::Tensor result{tensor.descriptor->layout.view, {tensor.name}, tensor.descriptor->layout.format};
  result.origin.slot = slot;
  return result;
}

[[gnu::always_inline]] inline int Planning::Register(Name name, const aclTensor& tensor, Role role) {
  const Layout& layout = tensor.layout;
  FH_REQUIRE(layout.fault.empty(), "{} {}", name, layout.fault);
  FH_REQUIRE(role == Role::kInput || !layout.overlaps_itself,
             "{} has shape {} and strides {}, but an output may not overlap itself", name,
             tensor.statement.shape, tensor.statement.strides);
  const size_t index = executor_->buffers.size();
  executor_->buffers.reserve(tensors_);
  executor_->buffers.emplace_back(name, &tensor.memory, layout.bounds, role != Role::kInput);
  if (observed_) executor_->descriptors.push_back(&tensor);
  if (layout.leaves_storage && role != Role::kOutput && !leaves_storage_ && !layout.view.contiguous())
    leaves_storage_ = {name, &tensor.statement};
  return kFirstOperandSlot + static_cast<int>(index);
}

void Planning::Finish(uint64_t* workspace_bytes, aclOpExecutor** executor) {
  if (leaves_storage_ && !plan().steps.empty()) {
    const Statement& stated = *leaves_storage_->second;
    Fail(ACLNN_ERR_INNER_NULLPTR,
         "{} has shape {}, strides {} and offset {}, which leave its storage of shape {}",
         leaves_storage_->first, stated.shape, stated.strides, stated.offset, stated.storage_shape);
  }
  executor_->workspace_bytes = runtime::WorkspaceNeeded(plan(), executor_->buffers);
  if (observed_) PrepareForObservers(*executor_);
  *workspace_bytes = executor_->workspace_bytes;
  *executor = executor_.get();
  (*executor)->owner = std::move(executor_);
}

}  // namespace foothill::api
