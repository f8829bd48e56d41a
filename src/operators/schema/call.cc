#include "operators/schema/call.h"

#include <vector>

#include "operators/schema/values.h"

namespace foothill::ops {
namespace {

std::optional<View> StateResult(View& result, const Shape& shape) {
  Shape solid = shape;
  std::ranges::replace(solid, 0, 1);
  FH_REQUIRE(Size(solid) <= kMaxBytes / result.width(),
             "the result has shape {}, which is over the limit of 2^60 bytes", shape);
  result = View::Dense(result.origin, result.dtype, shape);
  if (result.empty()) return std::nullopt;
  return result;
}

}  // namespace

Call::Call(const Operator& op, Caller& caller, const RawArgument* words, Plan& plan, Rules rules)
    : operator_(op),
      caller_(caller),
      words_(words),
      profile_(CurrentProfile()),
      rules_(rules),
      dtypes_(op.about.support.On(profile_)),
      builder_(plan) {
  if (profile_ < Profile::kDefault || dtypes_.empty()) RequireOperator();
}

std::vector<Tensor> Call::TensorsAt(size_t i) {
  std::vector<Tensor> tensors = caller_.TensorsOf(operator_.parameters[i], words_[i]);
  if (!operator_.about.support.is_from_docs) return tensors;
  for (Tensor& tensor : tensors) {
    tensor.call = this;
    // Clients leave an entry out by making it empty, with any dtype.
    if (!tensor.empty()) Adopt(operator_.parameters[i], tensor);
  }
  return tensors;
}

std::vector<Scalar> Call::ScalarsAt(size_t i) const {
  std::vector<Scalar> scalars;
  for (const aclScalar* item : static_cast<const aclScalarList*>(words_[i].pointer)->items)
    scalars.push_back(Scalar::Of({operator_.parameters[i].name, std::ssize(scalars)}, *item));
  return scalars;
}

std::optional<View> Call::Result(const Tensor& out, const Shape& shape, Fit fit) {
  if (out.result != nullptr) return StateResult(*out.result, shape);
  if (out.HasShape(shape)) {
    if (out.empty()) return std::nullopt;
    return out;
  }
  if ((fit == Fit::kAnyEmpty || fit == Fit::kLoose) && out.empty() && Size(shape) == 0) return std::nullopt;
  FH_REQUIRE(fit >= Fit::kAnySingle && out.size() == 1 && Size(shape) == 1,
             "{} has shape {} but the result has shape {}", out.name, out.shape(), shape);
  return View::Dense(out.origin, out.dtype, shape);
}

void Call::Store(const Tensor& in, const View& result, const Tensor& out, Fit fit) {
  const std::optional<View> to = Result(out, result.shape(), fit);
  if (!to) return;
  RequireStorableFormat(in, out);
  AddCopy(plan(), result, *to);
}

void Call::ReshapeLater(const Tensor& out, size_t axis, const View& counts) {
  FH_REQUIRE(out.contiguous(), "{} has gaps or is transposed, but must be dense", out.name);
  plan().late_extent = counts.origin + (counts.size() - 1) * counts.width();
  const auto parameter = std::ranges::find(operator_.parameters, out.name.parameter, &Parameter::name);
  caller_.ReshapeLater(words_[parameter - operator_.parameters.begin()], axis);
}

}  // namespace foothill::ops
