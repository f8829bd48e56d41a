#include "ops/call.h"

#include <vector>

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
  constexpr DTypeSet kFloat8 = {kE5M2, kE4M3};
  constexpr DTypeSet kCommon = DTypeSet::All() - kFloat8 - DTypeSet{kHiF8, kE8M0, kC32};
  const auto between = [&](DTypeSet x, DTypeSet y) {
    return (x.contains(a) && y.contains(b)) || (x.contains(b) && y.contains(a));
  };
  if (a == b || between(kCommon, kCommon)) return true;
  if (profile == Profile::kUnlimited) return a != kHiF8 && b != kHiF8;
  const bool has_950_casts = profile == Profile::k950 || profile == Profile::kDefault;
  return has_950_casts && (between(kFloat8, {kF32, kF16, kBF16}) || between({kC32}, {kF16, kC64}));
}

}  // namespace

Call::Call(const Support& support, Plan& plan, Rules rules)
    : support_(support),
      profile_(CurrentProfile()),
      rules_(rules),
      dtypes_(support.On(profile_)),
      plan_(plan) {
  FH_REQUIRE(!dtypes_.empty(), "the {} profile lacks this operator; {}", ProfileName(profile_),
             Remedy([&](Profile other) { return !support.On(other).empty(); }));
}

void Call::RefuseDType(Name name, DType dtype) const {
  Fail(kBadDType, "{} is {} but the {} profile takes only {}; {}", name, dtype, ProfileName(profile_),
       ToString(dtypes_), Remedy([&](Profile other) { return support_.On(other).contains(dtype); }));
}

void Call::RequireConvertible(Name name, DType from, DType to) const {
  FH_CHECK(HasCast(profile_, from, to), Cause(ACLNN_ERR_INNER_NULLPTR, Topic::kDType),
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
  AddCopy(plan_, result, *to);
}

}  // namespace foothill::ops
