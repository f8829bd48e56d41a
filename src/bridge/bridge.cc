#include "bridge/bridge.h"
#include <hwy/targets.h>
#include "bridge/direct_call.h"
#include "cpu/tuning.h"
#include "cuda/backend.h"
#include "ops/ops.h"
#include "runtime/immortal.h"

namespace foothill::bridge {
namespace {

// For each type of parameter that an operator has, the type of the argument and how to get the one from the
// other.
template <class T>
struct Reader {
  using From = int64_t;
  static T Read(DirectCall& /*call*/, const Argument& argument, size_t /*i*/) {
    return std::get<From>(argument);
  }
};
template <>
struct Reader<Ints> {
  using From = std::vector<int64_t>;
  static Ints Read(DirectCall& /*call*/, const Argument& argument, size_t /*i*/) {
    return std::get<From>(argument);
  }
};
template <class Given, auto kMethod>
struct ByMethod {
  using From = Given;
  static auto Read(DirectCall& call, const Argument& /*argument*/, size_t i) { return (call.*kMethod)(i); }
};
// clang-format off
template <> struct Reader<const ops::Tensor&> : ByMethod<Array, &DirectCall::TensorAt> {};
template <> struct Reader<ops::Tensors> : ByMethod<std::vector<Array>, &DirectCall::TensorsAt> {};
template <> struct Reader<const ops::Scalar&> : ByMethod<Number, &DirectCall::ScalarAt> {};
template <> struct Reader<aclDataType> : ByMethod<int64_t, &DirectCall::DTypeAt> {};
// clang-format on

template <auto kOperator, class... Parameters>
Operator Describe(const char* name, void (* /*signature*/)(ops::Call&, Parameters...)) {
  const auto plan = [](const Operator& self, Profile profile, std::span<const Parameter> parameters,
                       std::span<Argument> arguments) -> std::unique_ptr<PlannedCall> {
    static const ops::Support& support = ops::SupportOf(self.name);
    const ScopedProfile scope(profile);
    auto direct = std::make_unique<DirectCall>(self.name, parameters, arguments);
    ops::Call call(support, direct->plan(), ops::Rules::kPyTorch);
    [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
      ops::InOrder{kOperator, call, Reader<Parameters>::Read(*direct, arguments[kIndex], kIndex)...};
    }
    (std::index_sequence_for<Parameters...>());
    return direct;
  };
  return {name, {Argument(typename Reader<Parameters>::From{}).index()...}, plan};
}

class TheLibrary : public Library {
 public:
  const Operator& Find(const std::string& name) const override {
    const auto found = std::ranges::find(operators_, "aclnn" + name, &Operator::name);
    FH_REQUIRE(found != operators_.end(), "there is no operator {}", name);
    return *found;
  }
  Profile ProfileOf(const std::string& soc) const override { return ParseSoc(soc).profile; }
  int threads() const override { return cpu::Threads(); }
  void SetThreads(int count) const override { cpu::SetThreads(count); }
  std::string VectorTarget() const override { return hwy::TargetName(cpu::CurrentTuning().target); }
  std::vector<std::string> Backends() const override {
    if (cuda::IsBuilt()) return {"cpu", "cuda"};
    return {"cpu"};
  }

 private:
#define FH_DESCRIBE(name) Describe<ops::name>("aclnn" #name, ops::name)
  const std::vector<Operator> operators_ = {FH_DESCRIBE(Repeat),
                                            FH_DESCRIBE(Expand),
                                            FH_DESCRIBE(RepeatInterleaveTensor),
                                            FH_DESCRIBE(RepeatInterleave),
                                            FH_DESCRIBE(RepeatInterleaveInt),
                                            FH_DESCRIBE(RepeatInterleaveWithDim),
                                            FH_DESCRIBE(RepeatInterleaveIntWithDim),
                                            FH_DESCRIBE(Stack),
                                            FH_DESCRIBE(Cat),
                                            FH_DESCRIBE(SplitWithSize),
                                            FH_DESCRIBE(ReplicationPad1d),
                                            FH_DESCRIBE(ReplicationPad2d),
                                            FH_DESCRIBE(ReplicationPad3d),
                                            FH_DESCRIBE(ReflectionPad1d),
                                            FH_DESCRIBE(ReflectionPad2d),
                                            FH_DESCRIBE(ReflectionPad3d),
                                            FH_DESCRIBE(CircularPad2d),
                                            FH_DESCRIBE(CircularPad3d),
                                            FH_DESCRIBE(ConstantPadNd),
                                            FH_DESCRIBE(StridedSliceAssignV2),
                                            FH_DESCRIBE(SliceV2),
                                            FH_DESCRIBE(Permute),
                                            FH_DESCRIBE(Flip),
                                            FH_DESCRIBE(Roll),
                                            FH_DESCRIBE(InplaceCopy),
                                            FH_DESCRIBE(Cast),
                                            FH_DESCRIBE(InplaceFillScalar),
                                            FH_DESCRIBE(IndexSelect),
                                            FH_DESCRIBE(InplaceIndexCopy),
                                            FH_DESCRIBE(SplitTensor)};
};

}  // namespace

}  // namespace foothill::bridge

const foothill::bridge::Library* foothillPrivateBridge() {
  return &foothill::runtime::Immortal<foothill::bridge::TheLibrary>();
}
