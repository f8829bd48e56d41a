// What becomes of a call whose operator or dtypes its profile does not list.
#include "operators/schema/call.h"
#include "operators/schema/scalar_rules.h"
#include "plan/footprint.h"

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

bool CastsAroundKernels(Profile profile, DType dtype) {
  return (profile < Profile::kA2 ? kStandard - kBFloat16 : kStandard).contains(dtype);
}

std::string Unconfirmed(DType dtype, Profile profile) {
  return fmt::format("is {}, which is not listed for the {} profile, so a chip may refuse it", dtype,
                     ProfileName(profile));
}

}  // namespace

void Call::RequireOperator() const {
  const Support& support = operator_.about.support;
  FH_CHECK(!dtypes_.empty(), ByChip(), "the {} profile lacks this operator; {}", ProfileName(profile_),
           Remedy([&](Profile other) { return !support.On(other).empty(); }));
  if (support.is_unlisted[Support::LineOf(profile_)] && caller_.WantsWarnings())
    caller_.Warn({"the operator"},
                 fmt::format("is not listed for the {}, where it may be missing", ProfileName(profile_)));
}

void Call::AdmitUnlisted(const Parameter& parameter, Tensor& tensor) {
  const bool is_input = parameter.role == Parameter::Role::kInput;
  // An index or an option that is empty says nothing, and an optional output may go unused.
  if (is_input && tensor.empty() && (parameter.support || parameter.is_optional)) return;
  if (!is_input && parameter.is_optional)
    return unlisted_outputs_.push_back({&parameter, tensor.dtype, tensor.origin.slot});

  const Support& support = SupportOf(parameter);
  const bool may_cast = support.casts != Casts::kNever && parameter.role != Parameter::Role::kUpdated &&
                        CastsAroundKernels(profile_, tensor.dtype);
  const std::optional<DType> common = may_cast ? CommonTypeOfOperands() : std::nullopt;
  if (!common || !(dtypes_ + support.tolerated).contains(*common) ||
      !(is_input || CanStore(*common, tensor.dtype)))
    return TolerateOrRefuse(support, tensor.name, tensor.dtype);

  if ((support.casts != Casts::kAlways || !dtypes_.contains(*common)) && caller_.WantsWarnings())
    caller_.Warn(tensor.name, Unconfirmed(tensor.dtype, profile_));
  // So a body never computes in a type that it was not written for.
  if (!is_input || tensor.dtype == *common) return;
  const View converted = AddTemporary(plan(), *common, tensor.shape());
  AddCopy(plan(), tensor, converted);
  tensor = Seen(tensor, converted);
}

std::optional<DType> Call::CommonTypeOfOperands() {
  const std::span<const Parameter> parameters = operator_.parameters;
  std::optional<DType> common;
  for (size_t i = 0; i < parameters.size(); ++i) {
    const Parameter& parameter = parameters[i];
    if (parameter.type != Parameter::Type::kTensor || parameter.role == Parameter::Role::kOutput ||
        parameter.support || words_[i].pointer == nullptr)
      continue;
    const std::optional<DType> dtype = caller_.DTypeOf(words_[i]);
    common = common && dtype ? Promote(*common, *dtype) : dtype;
    if (!common) return std::nullopt;
  }
  for (size_t i = 0; i < parameters.size() && common; ++i) {
    if (parameters[i].trait == Parameter::Trait::kOperand) common = WithScalar(*common, ScalarAt(i).dtype);
  }
  return common;
}

void Call::RequireUnlistedOutputsUnused() {
  const std::vector<Access> accesses = Footprint(plan());
  for (const auto& [parameter, dtype, slot] : unlisted_outputs_) {
    if (std::ranges::count(accesses, slot, &Access::slot) > 0)
      TolerateOrRefuse(SupportOf(*parameter), {parameter->name}, dtype);
  }
}

void Call::TolerateOrRefuse(const Support& support, Name name, DType dtype) const {
  if (support.tolerated.contains(dtype)) {
    if (caller_.WantsWarnings()) caller_.Warn(name, Unconfirmed(dtype, profile_));
    return;
  }
  const std::string facts = fmt::format("{} is {} but the {} profile takes only {}", name, dtype,
                                        ProfileName(profile_), ToString(support.On(profile_)));
  const bool is_unimplemented = support.unimplemented.contains(dtype);
  // As a float is for an index, a count or a bitwise operator.
  const bool is_senseless =
      !IsWhole(dtype) && (support.unlimited - kBool - kIntegers - kWideUnsigned).empty();
  FH_CHECK(is_unimplemented || !is_senseless, kBadDType, "{}", facts);
  FH_CHECK(has_chip_limits() && !is_unimplemented, Lacking(kBadDType), "this dtype here: {}", facts);
  Fail(ByChip(kBadDType), "{}; {}", facts,
       Remedy([&](Profile other) { return support.On(other).contains(dtype); }));
}

void Call::RequireConvertible(Name name, DType from, DType to) const {
  if (HasCast(profile_, from, to)) return;
  constexpr Cause kNoCast{ACLNN_ERR_INNER_NULLPTR, Topic::kDType};
  // The 950 has them.
  FH_CHECK(profile_ < Profile::k950 || (from != DType::kHiF8 && to != DType::kHiF8), Lacking(kNoCast),
           "conversions of hifloat8: {} is {}, and there is no cast to {}", name, from, to);
  Fail(ByChip(kNoCast), "{} is {} and the {} profile has no cast to {}; {}", name, from,
       ProfileName(profile_), to, Remedy([&](Profile other) { return HasCast(other, from, to); }));
}

}  // namespace foothill::ops
