// Whose a refusal is: the caller's, the chip's or Foothill's.
#include "aclnnop/aclnn_add.h"
#include "aclnnop/aclnn_cast.h"
#include "aclnnop/aclnn_constant_pad_nd.h"
#include "aclnnop/aclnn_convolution.h"
#include "aclnnop/aclnn_flash_attention_score.h"
#include "aclnnop/aclnn_index.h"
#include "aclnnop/aclnn_mm.h"
#include "aclnnop/aclnn_repeat.h"
#include "aclnnop/aclnn_rotary_position_embedding.h"
#include "aclnnop/aclnn_silu.h"
#include "aclnnop/aclnn_softmax.h"
#include "aclnnop/aclnn_trans_matmul_weight.h"
#include "support/property.h"
#include "support/values.h"

namespace foothill::test {
namespace {

auto IsWrong(const std::string& words, int status = 161002) {
  return Fails(status, ": wrong anywhere: " + words);
}
auto IsTheChips(const std::string& words, int status = 161002) {
  return Fails(status, ": refused by this chip: " + words);
}
auto IsLacking(const std::string& words, int status = 161002) {
  return Fails(status, ": Foothill lacks " + words);
}

Tensor Formatted(Tensor tensor, aclFormat format) {
  tensor.format = format;
  return tensor;
}

TEST(Blame, ForDTypes) {
  const Tensor x = Dense({2});
  const Tensor wide = Dense({2}, ACL_DOUBLE);
  const Tensor eighth = Formatted(Dense({1, 1, 1}, ACL_FLOAT8_E4M3FN), ACL_FORMAT_NCL);
  const ScopedProfile newest(Profile::k950);
  EXPECT_THAT(Invoke(OP(Add), x, x, Whole(1), Dense({2}, ACL_INT32)), IsWrong("out is int32"));
  EXPECT_THAT(Invoke(OP(Index), x, Tensors{x}, x), IsWrong("indices[0] is float32"));
  EXPECT_THAT(Invoke(OP(Silu), wide, wide), IsTheChips("self is float64"));
  EXPECT_THAT(Invoke(OP(Cast), x, ACL_HIFLOAT8, Dense({2}, ACL_HIFLOAT8)),
              IsLacking("conversions of hifloat8", 561103));
  EXPECT_THAT(Invoke(OP(Silu), Unbacked({2}, ACL_INT4), x), IsLacking("dtypes narrower than a byte"));
  EXPECT_THAT(Invoke(OP(Convolution), eighth, eighth, nullptr, Dims{1}, Dims{0}, Dims{1}, false, nullptr, 1,
                     eighth, int8_t{0}),
              IsLacking("this dtype here: input is float8_e4m3fn"));
  // There is no chip to blame.
  const ScopedProfile unlimited(Profile::kUnlimited);
  EXPECT_THAT(Invoke(OP(Silu), wide, wide), IsLacking("this dtype here: self is float64"));
}

TEST(Blame, ForLayouts) {
  const Tensor x = Dense({2});
  const Tensor nine = Dense(Dims(9, 1));
  const Tensor thirteen = Dense(Dims(13, 1));
  EXPECT_THAT(Invoke(OP(Silu), Unbacked({-2}), x), IsWrong("self has shape [-2]"));
  EXPECT_THAT(Invoke(OP(Silu), Formatted(x, ACL_FORMAT_NC1HWC0), x), IsWrong("self covers bytes 0 to 64"));
  EXPECT_THAT(Invoke(OP(Repeat), nine, Dims(9, 1), nine), IsTheChips("self has rank 9"));
  EXPECT_THAT(Invoke(OP(Softmax), nine, 0, nine), IsLacking("more than 8 axes"));
  EXPECT_THAT(Invoke(OP(Silu), thirteen, thirteen), IsLacking("more than 12 axes"));
}

TEST(Blame, ForOptions) {
  const Tensor x = Dense({1, 1, 1, 4});
  const Tensor statistics = Dense({1, 1, 1, 8});
  const auto attend = [&](std::string layout, int64_t mode) {
    return Invoke(OP(FlashAttentionScore), x, x, x, nullptr, nullptr, nullptr, nullptr, nullptr, 1.0, 1.0, 0,
                  0, 1, layout.data(), 0, mode, statistics, statistics, nullptr, x);
  };
  const ScopedProfile chip(Profile::kA2);
  EXPECT_THAT(attend("TND", 0), Fails(561002, "wrong anywhere: inputLayout is TND, but"));
  EXPECT_THAT(attend("BNSD", 7), IsLacking("sparseMode 7", 561002));
  EXPECT_THAT(attend("DNT", 0), IsWrong("inputLayout is", 561002));
  EXPECT_THAT(attend("BNSD", -1), IsWrong("sparseMode is -1", 561002));
  EXPECT_THAT(Invoke(OP(RotaryPositionEmbedding), x, x, x, 2, x), IsTheChips("mode is 2", 561002));
  EXPECT_THAT(Invoke(OP(RotaryPositionEmbedding), x, x, x, 4, x), IsWrong("mode is 4", 561002));
  EXPECT_THAT(Invoke(OP(Index), Dense({2}), Tensors{Dense({2}, ACL_BOOL)}, Dense({1})), IsLacking("masks"));
  EXPECT_THAT(Invoke(OP(ConstantPadNd), Dense({1, 1}), Dims{-1, 0, 1, 0}, Real(0), Dense({2, 0})),
              IsTheChips("pad is"));
  const ScopedProfile older(Profile::k910);
  EXPECT_THAT(Invoke(OP(Mm), Dense({1, 1}), Dense({1, 1}), Dense({1, 1}), int8_t{0}),
              IsTheChips("cubeMathType is 0"));
}

}  // namespace
}  // namespace foothill::test
