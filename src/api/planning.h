// Phase one of every operator: from descriptors to an operator's arguments, and from its plan to an executor.
#pragma once

#include <tuple>

#include "api/boundary.h"
#include "api/executor.h"
#include "ops/call.h"
#include "ops/scalar.h"

namespace foothill::api {

enum class Role : uint8_t { kInput, kOutput, kUpdated, kOptional };

// A descriptor argument with the name that the header gives it.
template <class Descriptor>
struct Argument {
  const char* name;
  const Descriptor* descriptor;
  Role role;
};

template <class Descriptor>
Argument<Descriptor> In(const char* name, const Descriptor* descriptor) {
  return {name, descriptor, Role::kInput};
}
template <class Descriptor>
Argument<Descriptor> Out(const char* name, const Descriptor* descriptor) {
  return {name, descriptor, Role::kOutput};
}

// An output that is written only in part.
inline Argument<aclTensor> Updated(const char* name, const aclTensor* tensor) {
  return {name, tensor, Role::kUpdated};
}

// Null stands for an empty array.
inline Argument<aclIntArray> Optional(const char* name, const aclIntArray* array) {
  return {name, array, Role::kOptional};
}

// An output that the operator itself asks for, if it needs one.
inline Argument<aclTensor> OptionalOut(const char* name, const aclTensor* tensor) {
  return {name, tensor, tensor == nullptr ? Role::kOptional : Role::kOutput};
}

// Gives each tensor a slot in a new executor. Every overload set here passes plain values through.
class Planning {
 public:
  Planning(const char* name, int null_status);

  template <class Value>
  void RequirePresent(const Value& /*value*/) {}
  template <class Descriptor>
  void RequirePresent(const Argument<Descriptor>& argument) {
    FH_CHECK(argument.descriptor != nullptr || argument.role == Role::kOptional, null_status_, "{} is null",
             argument.name);
    if (observed_) RequireLive({argument.name}, argument.descriptor);
    if constexpr (std::same_as<Descriptor, aclTensor>) ++tensors_;
    if constexpr (std::same_as<Descriptor, aclTensorList>) RequireItems(argument);
  }

  template <class Value>
  static Value Unpack(Value value) {
    return value;
  }
  static Ints Unpack(Argument<aclIntArray> array) {
    return array.descriptor == nullptr ? Ints() : array.descriptor->items;
  }
  ops::Tensor Unpack(Argument<aclTensor> tensor) {
    return tensor.descriptor == nullptr ? ops::Tensor::Missing({tensor.name}) : UnpackPresent(tensor);
  }
  static ops::Scalar Unpack(Argument<aclScalar> scalar);
  std::vector<ops::Tensor> Unpack(Argument<aclTensorList> list);

  Plan& plan() { return executor_->plan; }

  // Makes the checks that all operators share and that come after their own, then hands the executor over.
  void Finish(uint64_t* workspace_bytes, aclOpExecutor** executor);

 private:
  void RequireItems(const Argument<aclTensorList>& list);
  ops::Tensor UnpackPresent(Argument<aclTensor> tensor);
  // Gives its slot.
  int Register(Name name, const aclTensor& tensor, Role role);

  std::shared_ptr<aclOpExecutor> executor_;
  int null_status_;
  bool observed_;  // By the checking mode or the trace.
  size_t tensors_ = 0;
  std::optional<std::pair<Name, const Statement*>>
      leaves_storage_;  // The first operand that does, where the vendor checks.
};

// `name` is that of phase two. A null argument gives kNullStatus.
template <auto kOperator, int kNullStatus = ACLNN_ERR_PARAM_NULLPTR, class... Arguments>
aclnnStatus PlanCall(const char* name, uint64_t* workspaceSize, aclOpExecutor** executor,
                     Arguments... arguments) noexcept {
  if (check::Enabled()) check::EnterCall(name, "GetWorkspaceSize");
  try {
    FH_REQUIRED(workspaceSize);
    FH_REQUIRED(executor);
    static const ops::Support& support = ops::SupportOf(name);
    Planning planning(name, kNullStatus);
    (planning.RequirePresent(arguments), ...);
    ops::Call call(support, planning.plan());
    ops::InOrder{kOperator, call, planning.Unpack(arguments)...};
    planning.Finish(workspaceSize, executor);
    return OK;
  } catch (...) {
    return ReportCurrentException(Family::kOperators, name, "GetWorkspaceSize");
  }
}

}  // namespace foothill::api
