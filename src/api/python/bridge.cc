#include "api/python/bridge.h"
#include <hwy/targets.h>
#include "api/python/direct_call.h"
#include "backends/cpu/tuning.h"
#include "backends/cuda/backend.h"
#include "runtime/immortal.h"

namespace foothill::bridge {
namespace {

// The index in Argument of what a parameter takes.
size_t KindOf(const ops::Parameter& parameter) {
  using Type = ops::Parameter::Type;
  const Argument example = parameter.type == Type::kTensor    ? Argument(Array{})
                           : parameter.type == Type::kTensors ? Argument(std::vector<Array>())
                           : parameter.type == Type::kScalar  ? Argument(Number{})
                           : parameter.type == Type::kIntList ? Argument(std::vector<int64_t>())
                                                              : Argument(int64_t{});
  return example.index();
}

std::string DTypesOn(Profile profile, const ops::Support& support) {
  const DTypeSet listed = support.On(profile);
  const DTypeSet unlisted = support.tolerated - listed;
  return (listed.empty() ? "none" : ToString(listed)) +
         (unlisted.empty() ? "" : "; a chip may refuse " + ToString(unlisted));
}

class TheLibrary : public Library {
 public:
  Operator Find(const std::string& name) const override {
    Operator found{&ops::FindOperator(name), {}};
    for (const ops::Parameter& parameter : found.declared->parameters)
      found.kinds.push_back(KindOf(parameter));
    return found;
  }
  std::vector<std::string> OperatorNames() const override {
    std::vector<std::string> names;
    for (const ops::Operator* op : ops::AllOperators()) names.emplace_back(op->name);
    return names;
  }
  std::vector<std::string> Describe(const std::string& name, Profile profile) const override {
    const ops::Operator& op = ops::FindOperator(name);
    const ops::Support& support = op.info().support;
    std::vector<std::string> lines = {
        op.info().meaning,
        fmt::format("dtypes on the {} profile: {}", ProfileName(profile), DTypesOn(profile, support))};
    for (const ops::Parameter& parameter : op.parameters) {
      if (parameter.rules.dtypes)
        lines.push_back(
            fmt::format("dtypes of {}: {}", parameter.name, DTypesOn(profile, *parameter.rules.dtypes)));
    }
    if (profile < Profile::kDefault && support.is_unlisted[ops::Support::LineOf(profile)])
      lines.emplace_back("The vendor does not list it for this product line, so a chip may lack it.");
    return lines;
  }
  std::unique_ptr<PlannedCall> Plan(const Operator& op, Profile profile,
                                    std::span<const Parameter> parameters,
                                    std::span<Argument> arguments) const override {
    const ScopedProfile scope(profile);
    return std::make_unique<DirectCall>(*op.declared, parameters, arguments);
  }
  Profile ProfileOf(const std::string& soc) const override { return ParseSoc(soc).profile; }
  int threads() const override { return cpu::Threads(); }
  void SetThreads(int count) const override { cpu::SetThreads(count); }
  std::string VectorTarget() const override { return hwy::TargetName(cpu::CurrentTuning().target); }
  std::vector<std::string> Backends() const override {
    if (cuda::IsBuilt()) return {"cpu", "cuda"};
    return {"cpu"};
  }
};

}  // namespace

}  // namespace foothill::bridge

const foothill::bridge::Library* foothillPrivateBridge() {
  return &foothill::runtime::Immortal<foothill::bridge::TheLibrary>();
}
