// One call of an operator while it is planned: the rules that it is held to, and the plan so far.
#pragma once

#include "operators/schema/operator.h"
#include "operators/schema/scalar.h"
#include "operators/schema/tensor.h"
#include "plan/build.h"
#include "plan/builder.h"

namespace foothill::ops {

// How out's shape is compared with the result's.
enum class Fit : uint8_t {
  kExact,
  kAnyEmpty,   // Two empty shapes match too.
  kAnySingle,  // Two shapes of one element match too.
  kLoose,      // Both.
};

// Whose results to give in the few cases where they differ. The Python package follows PyTorch.
enum class Rules : uint8_t { kVendor, kPyTorch };

// Whoever makes a call: the C API, or the Python package. It gives each tensor a slot.
class Caller {
 public:
  virtual Tensor TensorOf(const Parameter& parameter, RawArgument word) = 0;
  virtual std::vector<Tensor> TensorsOf(const Parameter& parameter, RawArgument word) = 0;
  virtual Scalar ScalarOf(const Parameter& parameter, RawArgument word) = 0;
  // Without giving it a slot.
  virtual std::optional<DType> DTypeOf(RawArgument /*tensor*/) const { return std::nullopt; }
  // Changes what a descriptor says of its storage.
  virtual void Relabel(RawArgument /*tensor*/, aclFormat /*format*/, Ints /*storage_shape*/) {}
  // Makes the plan's late extent that of this axis of an output.
  virtual void ReshapeLater(RawArgument /*tensor*/, size_t /*axis*/) {}
  // Of what works here but may not on a chip. Few callers want to know.
  virtual bool WantsWarnings() const { return false; }
  virtual void Warn(Name /*name*/, const std::string& /*text*/) {}

 protected:
  ~Caller() = default;
};

class Call {
 public:
  // Refuses an operator that the current profile lacks.
  Call(const Operator& op, Caller& caller, const RawArgument* words, Plan& plan,
       Rules rules = Rules::kVendor);

  // Checks the arguments, and adds the work to the plan.
  void Lower() {
    operator_.lower(*this);
    if (!unlisted_outputs_.empty()) RequireUnlistedOutputsUnused();
  }

  // For kinds::Read.
  RawArgument WordAt(size_t i) const { return words_[i]; }
  Tensor TensorAt(size_t i) {
    Tensor tensor = caller_.TensorOf(operator_.parameters[i], words_[i]);
    Adopt(operator_.parameters[i], tensor);
    return tensor;
  }
  std::vector<Tensor> TensorsAt(size_t i);
  Scalar ScalarAt(size_t i) { return caller_.ScalarOf(operator_.parameters[i], words_[i]); }
  std::vector<Scalar> ScalarsAt(size_t i) const;

  Caller& caller() { return caller_; }
  Plan& plan() { return builder_.plan(); }
  Builder& builder() { return builder_; }

  Profile profile() const { return profile_; }
  bool follows_pytorch() const { return rules_ == Rules::kPyTorch; }
  // False under the unlimited profile.
  bool has_chip_limits() const { return profile_ != Profile::kUnlimited; }

  void RequireSupported(const Tensor& tensor) const { RequireSupported(tensor.name, tensor.dtype); }
  void RequireSupported(Name name, DType dtype) const {
    if (!dtypes_.contains(dtype)) TolerateOrRefuse(operator_.about.support, name, dtype);
  }

  // For the many operators whose result has the dtype of their input.
  void RequireSupported(const Tensor& in, const Tensor& out) const {
    RequireSupported(in);
    RequireSameDType(in, out);
  }
  // Refuses a pair of types that the profile has no cast for.
  void RequireConvertible(Name name, DType from, DType to) const;

  // `out` as a view of the result, which has this shape. Nothing if there is nothing to write.
  static std::optional<View> Result(const Tensor& out, const Shape& shape, Fit fit);
  // Copies `result`, a view of `in` that keeps its format, to `out`.
  void Store(const Tensor& in, const View& result, const Tensor& out, Fit fit);
  // For an output that has room for the largest result, and must be dense. Once the plan has run, this axis
  // gets the last of `counts` as its extent. All such outputs of a call get the same.
  void ReshapeLater(const Tensor& out, size_t axis, const View& counts);

 private:
  struct UnlistedOutput {
    const Parameter* parameter;
    DType dtype;
    int slot;
  };

  const Support& SupportOf(const Parameter& parameter) const {
    return parameter.support ? *parameter.support : operator_.about.support;
  }
  void Adopt(const Parameter& parameter, Tensor& tensor) {
    tensor.call = this;
    if (operator_.about.support.is_from_docs && !tensor.missing &&
        !SupportOf(parameter).On(profile_).contains(tensor.dtype))
      AdmitUnlisted(parameter, tensor);
  }
  // These are in dtype_rules.cc.
  void RequireOperator() const;
  void AdmitUnlisted(const Parameter& parameter, Tensor& tensor);
  std::optional<DType> CommonTypeOfOperands();
  void RequireUnlistedOutputsUnused();
  void TolerateOrRefuse(const Support& support, Name name, DType dtype) const;

  const Operator& operator_;
  Caller& caller_;
  const RawArgument* words_;
  Profile profile_;
  Rules rules_;
  DTypeSet dtypes_;
  std::vector<UnlistedOutput> unlisted_outputs_;
  Builder builder_;
};

}  // namespace foothill::ops

// A refusal that only a chip makes.
#define FH_CHIP_LIMIT(call, condition, status, message, ...)         \
  FH_CHECK(!(call).has_chip_limits() || (condition), ByChip(status), \
           message "; FOOTHILL_SOC=unlimited lifts this chip limit", __VA_ARGS__)
