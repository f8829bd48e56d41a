// One call of an operator while it is planned: the rules that it is held to, and the plan so far.
#pragma once

#include "ops/support.h"
#include "ops/tensor.h"
#include "plan/build.h"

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

class Call {
 public:
  // Refuses an operator that the current profile lacks.
  Call(const Support& support, Plan& plan, Rules rules = Rules::kVendor);

  Plan& plan() { return plan_; }

  bool follows_pytorch() const { return rules_ == Rules::kPyTorch; }
  // False under the unlimited profile.
  bool has_chip_limits() const { return profile_ != Profile::kUnlimited; }

  void RequireSupported(const Tensor& tensor) const { RequireSupported(tensor.name, tensor.dtype); }
  void RequireSupported(Name name, DType dtype) const {
    if (!dtypes_.contains(dtype)) RefuseDType(name, dtype);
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

 private:
  [[noreturn]] void RefuseDType(Name name, DType dtype) const;

  const Support& support_;
  Profile profile_;
  Rules rules_;
  DTypeSet dtypes_;
  Plan& plan_;
};

// A call in braces, so that its arguments are worked out from left to right, and so get their slots in that
// order.
struct InOrder {
  template <class Function, class... Values>
  explicit InOrder(Function function, Values&&... values) {
    function(std::forward<Values>(values)...);
  }
};

}  // namespace foothill::ops

// A refusal that only a chip makes.
#define FH_CHIP_LIMIT(call, condition, status, message, ...) \
  FH_CHECK(!(call).has_chip_limits() || (condition), status, \
           message "; FOOTHILL_SOC=unlimited lifts this chip limit", __VA_ARGS__)
