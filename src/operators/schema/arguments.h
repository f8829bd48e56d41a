// Arguments that are no descriptors of the C API: those with which one operator calls another, or a table
// calls one.
#pragma once

#include <forward_list>

#include "operators/schema/call.h"

namespace foothill::ops {

class GivenArguments : public Caller {
 public:
  // The arguments must outlive it.
  GivenArguments(const Operator& op, std::span<const Argument> arguments);
  virtual ~GivenArguments() = default;

  const RawArgument* raw() const { return raw_.data(); }

  Tensor TensorOf(const Parameter& parameter, RawArgument argument) override;
  std::vector<Tensor> TensorsOf(const Parameter& parameter, RawArgument argument) override;
  Scalar ScalarOf(const Parameter& parameter, RawArgument argument) override;

 private:
  RawArgument RawOf(const Parameter& parameter, const Argument& argument);

  std::vector<RawArgument> raw_;
  std::forward_list<aclIntArray> integers_;
  std::forward_list<aclBoolArray> flags_;
};

}  // namespace foothill::ops
