#include "ops/call.h"

#include <vector>

#include "ops/values.h"

namespace foothill::ops {
namespace {

// The end of a refusal that comes from the profile: who would accept the call.
template <class Accepts>
std::string Remedy(Accepts accepts) {
  std::vector<std::string_view> takers;
  for (const Profile line : kProductLines) {
    if (accepts(line)) takers.push_back(ProfileName(line));
  }
  if (accepts(Profile::kUnlimited)) takers.emplace_back("FOOTHILL_SOC=unlimited");
  return takers.empty() ? "no profile accepts it"
                        : fmt::format("it is accepted by: {}", fmt::join(takers, ", "));
}

std::optional<View> StateResult(View& result, const Shape& shape) {
  Shape solid = shape;
  std::ranges::replace(solid, 0, 1);
  FH_REQUIRE(Size(solid) <= kMaxBytes / result.width(),
             "the result has shape {}, which is over the limit of 2^60 bytes", shape);
  result = View::Dense(result.origin, result.dtype, shape);
  if (result.empty()) return std::nullopt;
  return result;
}

bool HasCast(Profile profile, DType a, DType b) {
  using enum DType;
  const auto between = [&](DTypeSet x, DTypeSet y) {
    return (x.contains(a) && y.contains(b)) || (x.contains(b) && y.contains(a));
  };
  if (a == b || between(kStandard, kStandard)) return true;
  if (profile == Profile::kUnlimited) return a != kHiF8 && b != kHiF8;
  const bool has_950_casts = profile == Profile::k950 || profile == Profile::kDefault;
  return has_950_casts && (between({kE5M2, kE4M3}, kFloats) || between({kC32}, {kF16, kC64}));
}

}  // namespace

Call::Call(const Operator& op, Caller& caller, const Word* words, Plan& plan, Rules rules)
    : operator_(op),
      caller_(caller),
      words_(words),
      profile_(CurrentProfile()),
      rules_(rules),
      dtypes_(op.about.support.On(profile_)),
      builder_(plan) {
  const Support& support = op.about.support;
  FH_CHECK(!dtypes_.empty(), ByChip(), "the {} profile lacks this operator; {}", ProfileName(profile_),
           Remedy([&](Profile other) { return !support.On(other).empty(); }));
  if (profile_ < Profile::kDefault && support.is_unlisted[Support::LineOf(profile_)] &&
      caller.WantsWarnings())
    caller.Warn({"the operator"},
                fmt::format("is not listed for the {}, where it may be missing", ProfileName(profile_)));
}

std::vector<Tensor> Call::TensorsAt(size_t i) {
  std::vector<Tensor> tensors = caller_.TensorsOf(operator_.parameters[i], words_[i]);
  if (!operator_.about.support.is_from_docs) return tensors;
  for (Tensor& tensor : tensors) {
    tensor.call = this;
    // Clients leave an entry out by making it empty, with any dtype.
    if (!tensor.empty()) RequireDType(operator_.parameters[i], tensor);
  }
  return tensors;
}

std::vector<Scalar> Call::ScalarsAt(size_t i) const {
  std::vector<Scalar> scalars;
  for (const aclScalar* item : static_cast<const aclScalarList*>(words_[i].pointer)->items)
    scalars.push_back(Scalar::Of({operator_.parameters[i].name, std::ssize(scalars)}, *item));
  return scalars;
}

void Call::RequireDType(const Parameter& parameter, const Tensor& tensor) const {
  const Support& support = parameter.support ? *parameter.support : operator_.about.support;
  if (!support.On(profile_).contains(tensor.dtype)) TolerateOrRefuse(support, tensor.name, tensor.dtype);
}

void Call::TolerateOrRefuse(const Support& support, Name name, DType dtype) const {
  if (support.tolerated.contains(dtype)) {
    if (caller_.WantsWarnings())
      caller_.Warn(name, fmt::format("is {}, which is not listed for the {} profile, so a chip may refuse it",
                                     dtype, ProfileName(profile_)));
    return;
  }
  Fail(ByChip(kBadDType), "{} is {} but the {} profile takes only {}; {}", name, dtype, ProfileName(profile_),
       ToString(support.On(profile_)),
       Remedy([&](Profile other) { return support.On(other).contains(dtype); }));
}

void Call::RequireConvertible(Name name, DType from, DType to) const {
  FH_CHECK(HasCast(profile_, from, to), ByChip({ACLNN_ERR_INNER_NULLPTR, Topic::kDType}),
           "{} is {} and the {} profile has no cast to {}; {}", name, from, ProfileName(profile_), to,
           Remedy([&](Profile other) { return HasCast(other, from, to); }));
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
