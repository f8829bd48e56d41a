// Declared rules, and the verdict of each chip on one call.
#include "aclnnop/aclnn_repeat.h"
#include "aclnnop/aclnn_upsample_nearest_2d_backward.h"
#include "operators/schema/call.h"
#include "support/invoke.h"

namespace foothill::test {
namespace {

// Its tensors have one dtype and shape, and no memory.
class Described final : public ops::Caller {
 public:
  Described(DType dtype, const Shape& shape) : view_(View::Dense({}, dtype, shape)) {}

  ops::Tensor TensorOf(const ops::Parameter& parameter, ops::RawArgument /*argument*/) override {
    return {view_, {parameter.name}};
  }
  std::vector<ops::Tensor> TensorsOf(const ops::Parameter& parameter, ops::RawArgument argument) override {
    return {TensorOf(parameter, argument)};
  }
  graph::Scalar ScalarOf(const ops::Parameter& /*parameter*/, ops::RawArgument /*argument*/) override {
    return graph::Scalar::Of(1);
  }
  void Relabel(ops::RawArgument /*tensor*/, aclFormat /*format*/, Ints /*storage_shape*/) override {
    ADD_FAILURE();
  }

 private:
  View view_;
};

// A letter for each product line: accepted, unconfirmed, refused by the chip, or wrong anywhere.
std::string Verdicts(const char* name, DType dtype, const Shape& shape,
                     std::vector<ops::RawArgument> arguments) {
  Described caller(dtype, shape);
  std::string letters;
  for (const Profile line : kProductLines) {
    const foothill::Verdict verdict = ops::Judge(ops::FindOperator(name), caller, arguments.data(), line);
    letters += !verdict.refusal                           ? "au"[verdict.unconfirmed.empty() ? 0 : 1]
               : verdict.refusal->blame() == Blame::kChip ? 'r'
                                                          : 'w';
  }
  return letters;
}

TEST(Verdict, OneCallIsJudgedForEachChip) {
  EXPECT_EQ(Verdicts("Silu", DType::kF32, {4}, {nullptr, nullptr}), "aaaaa");
  EXPECT_EQ(Verdicts("Silu", DType::kBF16, {4}, {nullptr, nullptr}), "rraaa");
  EXPECT_EQ(Verdicts("InplaceRelu", DType::kF32, {4}, {nullptr}), "auaaa");
  EXPECT_EQ(Verdicts("Softmax", DType::kF32, {4}, {nullptr, int64_t{3}, nullptr}), "wwwww");
  // A rule that depends on another argument: cubeMathType 0 keeps float32.
  EXPECT_EQ(Verdicts("Mm", DType::kF32, {4, 4}, {nullptr, nullptr, nullptr, int64_t{0}}), "rraaa");
  EXPECT_EQ(Verdicts("TransMatmulWeight", DType::kF16, {16, 16}, {nullptr}), "uaaaa");
}

TEST(Verdict, ARefusalNamesWhoTakesTheWholeCall) {
  const ScopedProfile older(Profile::k910);
  const Tensor x = Dense({1, 1, 1, 1, 1}, ACL_BF16);
  EXPECT_THAT(Invoke(OP(Repeat), x, Dims{1, 1, 1, 1, 2}, Dense({1, 1, 1, 1, 2}, ACL_BF16)),
              Invalid("it is accepted by: Atlas A2, Atlas A3, Ascend 950, FOOTHILL_SOC=unlimited"));
  EXPECT_THAT(Invoke(OP(Repeat), x, Dims{2, 2, 2, 2, 2}, Dense({2, 2, 2, 2, 2}, ACL_BF16)),
              Invalid("it is accepted by: FOOTHILL_SOC=unlimited"));
}

TEST(Verdict, TheGradientOfAResizingChecksInputSize) {
  const auto images = [](int64_t side) {
    Tensor tensor = Dense({1, 1, side, side});
    tensor.format = ACL_FORMAT_NCHW;
    return tensor;
  };
  const auto with = [&](const Dims& size) {
    return Invoke(OP(UpsampleNearest2dBackward), images(4), Dims{4, 4}, size, 0.0, 0.0, images(2));
  };
  EXPECT_THAT(with({1, 1, 2, 2}), Runs());
  EXPECT_THAT(with({1, 1, 3, 2}), Invalid("inputSize is [1, 1, 3, 2] but gradInput has shape [1, 1, 2, 2]"));
}

}  // namespace
}  // namespace foothill::test
