// Calls that a chip takes, though its docs list neither their dtypes nor their ranks.
#include <cmath>
#include <numeric>

#include "aclnnop/aclnn_add.h"
#include "aclnnop/aclnn_apply_adam_w_v2.h"
#include "aclnnop/aclnn_bitwise_and_tensor.h"
#include "aclnnop/aclnn_celu.h"
#include "aclnnop/aclnn_cumsum.h"
#include "aclnnop/aclnn_embedding_dense_backward.h"
#include "aclnnop/aclnn_erf.h"
#include "aclnnop/aclnn_fill_scalar.h"
#include "aclnnop/aclnn_fill_tensor.h"
#include "aclnnop/aclnn_gather.h"
#include "aclnnop/aclnn_gelu.h"
#include "aclnnop/aclnn_gelu_backward.h"
#include "aclnnop/aclnn_kl_div.h"
#include "aclnnop/aclnn_kl_div_backward.h"
#include "aclnnop/aclnn_l1_loss.h"
#include "aclnnop/aclnn_layer_norm_backward.h"
#include "aclnnop/aclnn_neg.h"
#include "aclnnop/aclnn_ones.h"
#include "aclnnop/aclnn_remainder.h"
#include "aclnnop/aclnn_renorm.h"
#include "aclnnop/aclnn_softmax_backward.h"
#include "aclnnop/aclnn_softplus.h"
#include "aclnnop/aclnn_sort.h"
#include "aclnnop/aclnn_std.h"
#include "aclnnop/aclnn_take.h"
#include "aclnnop/aclnn_threshold.h"
#include "aclnnop/aclnn_var_mean.h"
#include "aclnnop/aclnn_zero.h"
#include "support/property.h"
#include "support/values.h"

namespace foothill::test {
namespace {

using testing::DoubleNear;
using testing::Each;
using testing::ElementsAre;

class Admission : public testing::Test {
  const ScopedProfile chip_{Profile::kA2};
};

TEST_F(Admission, OnlyTheTypeThatOperandsMeetInIsChecked) {
  const Tensor truths = Holding(ACL_BOOL, {3}, {1, 0, 1});
  const Tensor out = Dense({3}, ACL_INT64);
  EXPECT_THAT(Invoke(OP(Cumsum), truths, 0, ACL_INT64, out), Runs());
  EXPECT_THAT(ValuesOf(out), ElementsAre(1, 1, 2));
  EXPECT_THAT(Invoke(OP(RemainderTensorScalar), truths, Whole(2), out), Runs());
  EXPECT_THAT(ValuesOf(out), ElementsAre(1, 0, 1));
  EXPECT_EQ(ResultAs(ACL_FLOAT, OP(L1Loss), One(ACL_FLOAT, 0.5), One(ACL_INT32, 2), 1), 1.5);
  // Either operand may be the integer.
  const double slope = ResultAs(ACL_FLOAT, OP(GeluBackward), One(ACL_FLOAT, 3), One(ACL_FLOAT, 1));
  EXPECT_NEAR(slope, 3.2489, 1e-4);
  EXPECT_EQ(ResultAs(ACL_FLOAT, OP(GeluBackward), One(ACL_INT32, 3), One(ACL_FLOAT, 1)), slope);
  EXPECT_EQ(ResultAs(ACL_FLOAT, OP(GeluBackward), One(ACL_FLOAT, 3), One(ACL_INT32, 1)), slope);

  EXPECT_THAT(Invoke(OP(RemainderTensorTensor), truths, truths, Dense({3})), Invalid("self is bool"));
  EXPECT_THAT(Invoke(OP(GeluBackward), Dense({1}, ACL_DOUBLE), Dense({1}), Dense({1})),
              Invalid("gradOutput is float64"));
  const ScopedProfile older(Profile::k910);
  EXPECT_THAT(Invoke(OP(GeluBackward), Dense({1}, ACL_BF16), Dense({1}), Dense({1})),
              Invalid("gradOutput is bfloat16"));
}

TEST_F(Admission, AnOutputMayBeWider) {
  const Tensor two = One(ACL_FLOAT, 2);
  EXPECT_EQ(ResultAs(ACL_DOUBLE, OP(Celu), two, Real(1)), 2);
  EXPECT_EQ(ResultAs(ACL_DOUBLE, OP(Softplus), two, Real(1), Real(1)), 2);
  EXPECT_EQ(ResultAs(ACL_DOUBLE, OP(Threshold), two, Real(3), Real(7)), 7);
  EXPECT_NEAR(ResultAs(ACL_COMPLEX64, OP(Erf), two), std::erf(2), 1e-6);
  EXPECT_EQ(ResultAs(ACL_INT16, OP(Neg), One(ACL_INT8, 5)), -5);
  EXPECT_EQ(ResultAs(ACL_FLOAT, OP(BitwiseAndTensor), One(ACL_INT32, 6), One(ACL_INT32, 3)), 2);
  EXPECT_EQ(ResultAs(ACL_DOUBLE, OP(SoftmaxBackward), two, One(ACL_FLOAT, 0.5), 0), 0.5);
  EXPECT_THAT(Invoke(OP(Celu), two, Real(1), Dense({1}, ACL_INT32)), Invalid("out is int32"));
  EXPECT_THAT(Invoke(OP(Gelu), two, Dense({1}, ACL_DOUBLE)), Invalid("out is float64"));

  const Tensor table = Dense({1, 1});
  EXPECT_THAT(Invoke(OP(EmbeddingDenseBackward), Holding(ACL_FLOAT16, {2, 1}, {2048, 1}), Longs({0, 0}), 1, 9,
                     false, table),
              Runs());
  EXPECT_THAT(ValuesOf(table), ElementsAre(2049));
}

TEST_F(Admission, AMomentMayBeNarrowerThanItsParameter) {
  const Tensor weight = One(ACL_FLOAT, 1);
  const Tensor moment = One(ACL_FLOAT16, 0);
  EXPECT_THAT(Invoke(OP(ApplyAdamWV2), weight, moment, One(ACL_FLOAT, 0), nullptr, One(ACL_FLOAT, 2),
                     One(ACL_FLOAT, 0), 0.25F, 0.5F, 0.75F, 0.0F, 0.0F, false, false),
              Runs());
  EXPECT_THAT(ValuesOf(weight), ElementsAre(0.75));
  EXPECT_THAT(ValuesOf(moment), ElementsAre(1));
}

TEST_F(Admission, WhatIsNotUsedIsNotChecked) {
  EXPECT_THAT(Invoke(OP(Gather), Dense({3}), 0, Dense({0}), Dense({0})), Succeeds());
  EXPECT_THAT(Invoke(OP(Gather), Dense({3}), 0, Dense({1}), Dense({1})), Invalid("index is float32"));
  const auto differentiate = [](bool wants_bias) {
    return Invoke(OP(LayerNormBackward), Dense({2}), Dense({2}), Dims{2}, Dense({1}), Dense({1}), nullptr,
                  nullptr, std::vector{true, false, wants_bias}, Dense({2}), nullptr, Dense({2}, ACL_DOUBLE));
  };
  EXPECT_THAT(differentiate(false), Runs());
  EXPECT_THAT(differentiate(true), Invalid("gradBiasOut is float64"));
}

TEST_F(Admission, AFillMayOverlapItself) {
  for (const Dims& strides : {Dims{0, 0}, Dims{0, 2}, Dims{1, 1}, Dims{3, -1}, Dims{2, 3}}) {
    const Tensor view = Dense({600}).With({90, 100}, strides, 100);
    const auto expect = [&](float value) {
      ForEachIndex(view.shape,
                   [&](const Dims& index) { std::memcpy(view.At(index), &value, sizeof(value)); });
    };
    expect(2);
    EXPECT_THAT(Invoke(OP(InplaceFillScalar), view, Real(2)), Succeeds());
    expect(0);
    EXPECT_THAT(Invoke(OP(InplaceZero), view), Succeeds());
    expect(1);
    EXPECT_THAT(Invoke(OP(InplaceOne), view), Succeeds());
    expect(5);
    EXPECT_THAT(Invoke(OP(InplaceFillTensor), view, One(ACL_INT32, 5)), Succeeds());
  }
}

TEST_F(Admission, RarerValuesOfOptions) {
  const Tensor x = Holding(ACL_FLOAT, {2, 3}, {0, 0, 3, 1, 3, 5});
  const Tensor ones = Full(ACL_FLOAT, {2, 3}, 1);
  const Tensor out = Dense({2, 3});
  EXPECT_EQ(ResultAs(ACL_FLOAT, OP(KlDiv), x, ones, 3, false), -6);
  EXPECT_THAT(Invoke(OP(KlDivBackward), One(ACL_FLOAT, 1), x, ones, 3, false, out), Runs());
  EXPECT_THAT(ValuesOf(out), Each(-0.5));
  EXPECT_EQ(ResultAs(ACL_FLOAT, OP(Std), x, nullptr, 1, false), 2);
  EXPECT_EQ(ResultAs(ACL_FLOAT, OP(VarMean), x, nullptr, 1, false, Dense({})), 2);
  EXPECT_THAT(Invoke(OP(Renorm), x, Real(0), 0, Real(1.5), out), Runs());
  EXPECT_THAT(ValuesOf(out), testing::Pointwise(DoubleNear(1e-6), {0.0, 0.0, 3.0, 0.5, 1.5, 2.5}));
}

TEST_F(Admission, UpToTwelveAxes) {
  // In the reverse order, so that no two axes make one loop.
  const Dims shape(12, 2);
  std::vector<double> values(Product(shape));
  std::iota(values.begin(), values.end(), 0);
  const Tensor x = Holding(ACL_FLOAT, shape, values);
  const Tensor turned = x.With(shape, {x.strides.rbegin(), x.strides.rend()});
  const std::vector<double> turned_values = ValuesOf(turned);
  const Tensor out = Dense(shape);

  EXPECT_THAT(Invoke(OP(Add), x, turned, Whole(1), out), Runs());
  std::vector<double> sums = values;
  for (size_t i = 0; i < sums.size(); ++i) sums[i] += turned_values[i];
  EXPECT_EQ(ValuesOf(out), sums);
  EXPECT_THAT(Invoke(OP(Take), turned, Holding(ACL_INT64, shape, values), out), Runs());
  EXPECT_EQ(ValuesOf(out), turned_values);
  EXPECT_EQ(ResultAs(ACL_FLOAT, OP(Take), turned, Longs({-3})), turned_values.end()[-3]);
  const Tensor order = Dense(shape, ACL_INT64);
  EXPECT_THAT(Invoke(OP(Sort), turned, true, 4, true, out, order), Runs());
  EXPECT_EQ(ValuesOf(out.With(shape, {2048, 1024, 512, 256, -128, 64, 32, 16, 8, 4, 2, 1}, 128)),
            turned_values);
}

}  // namespace
}  // namespace foothill::test
