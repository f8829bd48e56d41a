// Where a result is rounded, and where it must not be.
#include <cmath>

#include "aclnnop/aclnn_batch_norm.h"
#include "aclnnop/aclnn_convolution.h"
#include "aclnnop/aclnn_elu_backward.h"
#include "aclnnop/aclnn_foreach_addcdiv_scalar_v2.h"
#include "aclnnop/aclnn_foreach_sub_list_v2.h"
#include "aclnnop/aclnn_random.h"
#include "aclnnop/aclnn_randperm.h"
#include "aclnnop/aclnn_uniform.h"
#include "aclnnop/aclnn_upsample_bilinear_2d.h"
#include "aclnnop/aclnn_var.h"
#include "support/property.h"
#include "support/values.h"

namespace foothill::test {
namespace {

using testing::ElementsAre;

TEST(Precision, RandomIntegersStayInsideTheirBounds) {
  const auto extremes = [](aclDataType dtype, int64_t from, int64_t to) {
    const Tensor out = Dense({20'000}, dtype);
    EXPECT_THAT(Invoke(OP(InplaceRandom), out, from, to, 1, 0), Runs());
    const auto [least, greatest] = std::ranges::minmax(ValuesOf(out));
    return std::array{least, greatest};
  };
  EXPECT_THAT(extremes(ACL_BF16, 0, 1024), ElementsAre(0, 1020));
  EXPECT_THAT(extremes(ACL_BF16, -1023, -256), ElementsAre(-1020, -258));
  EXPECT_THAT(extremes(ACL_FLOAT16, 65'000, 70'000), ElementsAre(65'024, 65'504));
  EXPECT_THAT(extremes(ACL_FLOAT, (1 << 26) + 1, (1 << 26) + 32), ElementsAre((1 << 26) + 8, (1 << 26) + 24));
  EXPECT_THAT(extremes(ACL_INT8, 100, 200), ElementsAre(100, 127));
  EXPECT_THAT(extremes(ACL_UINT8, -5, 300), ElementsAre(0, 255));
  EXPECT_THAT(Invoke(OP(InplaceRandom), Dense({1}, ACL_BF16), 1025, 1032, 1, 0), Invalid("holds no integer"));
  EXPECT_THAT(Invoke(OP(InplaceRandom), Dense({1}), INT64_MAX - 1, INT64_MAX, 1, 0),
              Invalid("holds no integer"));
}

TEST(Precision, APermutationHasNoTwoAlike) {
  EXPECT_THAT(Invoke(OP(Randperm), 257, 1, 0, Dense({257}, ACL_BF16)), Runs());
  EXPECT_THAT(Invoke(OP(Randperm), 258, 1, 0, Dense({258}, ACL_BF16)), Invalid("does not hold all"));
  EXPECT_THAT(Invoke(OP(Randperm), 129, 1, 0, Dense({129}, ACL_INT8)), Invalid("does not hold all"));
}

TEST(Precision, AUniformRangeMayBeWiderThanFloat32Holds) {
  const Tensor out = Dense({1000});
  EXPECT_THAT(Invoke(OP(InplaceUniform), out, -3e38, 3e38, 1, 0), Runs());
  EXPECT_NEAR(static_cast<double>(std::ranges::count_if(ValuesOf(out), [](double x) { return x > 0; })), 500,
              80);
}

TEST(Precision, ForeachRoundsFloat16OnTheWay) {
  const auto list = [](aclDataType dtype, double value) { return Tensors{One(dtype, value)}; };
  const Tensors out = list(ACL_FLOAT16, 9);
  EXPECT_THAT(Invoke(OP(ForeachSubListV2), list(ACL_FLOAT16, 5124), list(ACL_FLOAT16, 1025), Real(5), out),
              Runs());
  EXPECT_THAT(ValuesOf(out[0]), ElementsAre(0));
  EXPECT_THAT(Invoke(OP(ForeachAddcdivScalarV2), list(ACL_FLOAT16, -1.0 / 3), list(ACL_FLOAT16, 1),
                     list(ACL_FLOAT16, 3), Real(1), out),
              Runs());
  EXPECT_THAT(ValuesOf(out[0]), ElementsAre(0));
}

TEST(Precision, ResizingFindsItsPositionsInFloat32) {
  constexpr int64_t kFrom = 3000;
  constexpr int64_t kTo = 2500;
  std::vector<double> stripes(kFrom);
  for (int64_t i = 0; i < kFrom; i += 2) stripes[i] = 1;
  const Tensor out = Labelled(Dense({1, 1, 1, kTo}));
  ASSERT_THAT(Invoke(OP(UpsampleBilinear2d), Labelled(Holding(ACL_FLOAT, {1, 1, 1, kFrom}, stripes)),
                     Dims{1, kTo}, false, 0.0, 0.0, out),
              Runs());
  std::vector<double> expected;
  for (int64_t i = 0; i < kTo; ++i) {
    const double position = static_cast<float>((static_cast<double>(i) + 0.5) * 1.2F) - 0.5;
    expected.push_back(std::abs(std::fmod(position, 2) - 1));
  }
  EXPECT_THAT(ValuesOf(out), testing::Pointwise(testing::DoubleNear(1e-6), expected));
}

TEST(Precision, LongFramesOfOneChannelAreNotRoundedToHf32) {
  const auto sum_of_frame = [](int64_t length, int64_t channels) {
    Tensors tensors = {Full(ACL_FLOAT, {1, channels, length}, 4097),
                       Full(ACL_FLOAT, {1, channels, length}, 1), Dense({1, 1, 1})};
    for (Tensor& tensor : tensors) tensor.format = ACL_FORMAT_NCL;
    EXPECT_THAT(Invoke(OP(Convolution), tensors[0], tensors[1], nullptr, Dims{length}, Dims{0}, Dims{1},
                       false, nullptr, 1, tensors[2], int8_t{3}),
                Runs());
    return ValuesOf(tensors[2])[0];
  };
  EXPECT_EQ(sum_of_frame(64, 1), 64 * 4097);
  EXPECT_EQ(sum_of_frame(63, 1), 63 * 4098);
  EXPECT_EQ(sum_of_frame(64, 2), 128 * 4098);
}

TEST(Precision, AVarianceOverflowsOnlyIfItMust) {
  const Tensor x = Holding(ACL_FLOAT, {2}, {-0x1p60, 0x1p60}).With({2, 1, 1 << 12}, {1, 0, 0});
  EXPECT_EQ(ResultAs(ACL_FLOAT, OP(VarCorrection), x, Dims{}, 0, false), 0x1p120);
  const Tensor out = Dense(x.shape);
  EXPECT_THAT(Invoke(OP(BatchNorm), x, nullptr, nullptr, nullptr, nullptr, true, 0.1, 1e-5, out, Dense({1}),
                     Dense({1})),
              Runs());
  EXPECT_THAT(ValuesOf(out.With({2}, {1 << 12})), ElementsAre(-1, 1));
}

TEST(Precision, TheResultOfEluWithANegativeAlphaDoesNotTellItsSlope) {
  const Tensor x = One(ACL_FLOAT, -1);
  EXPECT_THAT(Invoke(OP(EluBackward), x, Real(-2), Real(1), Real(1), true, x, Dense({1})),
              Invalid("alpha is -2"));
  EXPECT_NEAR(ResultAs(ACL_FLOAT, OP(EluBackward), x, Real(-2), Real(1), Real(1), false, x), 2 * std::exp(-1),
              1e-6);
}

}  // namespace
}  // namespace foothill::test
