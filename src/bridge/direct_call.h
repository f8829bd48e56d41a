#pragma once

#include "bridge/bridge.h"
#include "core/small_vector.h"
#include "ops/call.h"
#include "ops/scalar.h"
#include "runtime/job.h"

namespace foothill::bridge {

// A call on arrays, with no descriptors, executor or stream. It turns each argument into the operator's form.
class DirectCall : public PlannedCall {
 public:
  DirectCall(const char* name, std::span<const Parameter> parameters, std::span<Argument> arguments)
      : name_(name), parameters_(parameters), arguments_(arguments) {}

  Plan& plan() { return *plan_; }
  ops::Tensor TensorAt(size_t i) {
    return Register({parameters_[i].name.c_str()}, std::get<Array>(arguments_[i]), parameters_[i].written);
  }
  std::vector<ops::Tensor> TensorsAt(size_t i);
  ops::Scalar ScalarAt(size_t i) const;
  aclDataType DTypeAt(size_t i);

  int64_t written_bytes() const override { return plan_->written_bytes; }
  void Run(std::optional<Gpu> gpu) override;

 private:
  struct Operand {
    Name name;
    const Array* array;
    bool written;
  };

  ops::Tensor Register(Name name, Array& array, bool written);

  const char* name_;
  std::span<const Parameter> parameters_;
  std::span<Argument> arguments_;
  std::shared_ptr<Plan> plan_ = std::make_shared<Plan>();
  SmallVector<Operand, 4> operands_;
  std::optional<DType> dtype_;  // Of a new output, unless the operator says otherwise.
};

}  // namespace foothill::bridge
