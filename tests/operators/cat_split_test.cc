#include <numeric>
#include "aclnnop/aclnn_cat.h"
#include "aclnnop/aclnn_split_tensor.h"
#include "aclnnop/aclnn_split_with_size.h"
#include "support/numbers.h"
#include "support/property.h"

namespace foothill::test {
namespace {

TEST(Cat, Refusals) {
  const auto cat = [](const auto&... arguments) { return Invoke(OP(Cat), arguments...); };
  const Tensor x = Dense({2, 3});
  const Tensor out = Dense({4, 3});
  const auto with = [](aclDataType dtype) { return Dense({2, 3}, dtype); };
  EXPECT_THAT(cat(nullptr, 0, out), IsNullArgument("tensors"));
  EXPECT_THAT(cat(Tensors{x}, 0, nullptr), IsNullArgument("out"));
  EXPECT_THAT(cat(Tensors{x, with(ACL_COMPLEX128)}, 0, out), Invalid("tensors[1] is complex128"));
  EXPECT_THAT(cat(Tensors{x, with(ACL_UINT16)}, 0, out), Invalid("no common type"));
  EXPECT_THAT(cat(Tensors{with(ACL_DOUBLE), with(ACL_COMPLEX64)}, 0, out), Invalid("inputs is complex128"));
  EXPECT_THAT(cat(Tensors{x, x}, 0, Dense({4, 3}, ACL_INT64)), Invalid("too low a kind"));
  EXPECT_THAT(cat(Tensors{x, Labelled(x)}, 0, out), Invalid("one format"));
  EXPECT_THAT(cat(Tensors{x, x}, 0, Labelled(out)), Invalid("one format"));
  EXPECT_THAT(cat(Tensors{x, x}, 2, out), Invalid("dim is 2"));
  EXPECT_THAT(cat(Tensors{Dense({})}, 0, out), Invalid("no axes"));
  EXPECT_THAT(cat(Tensors{x, Dense({3})}, 0, out), Invalid("may differ only on axis 0"));
  EXPECT_THAT(cat(Tensors{x, Dense({0, 4})}, 0, x), Invalid("may differ only on axis 0"));
  EXPECT_THAT(cat(Tensors{x}, 0, out), Invalid("the result has shape [2, 3]"));
  EXPECT_THAT(cat(Tensors{x, with(ACL_HIFLOAT8)}, 0, out), Fails(561103, "no cast"));
}

TEST(Cat, BlankInputsTakeNoPart) {
  const Tensor blank = Dense({0}, ACL_COMPLEX128);
  EXPECT_THAT(Invoke(OP(Cat), Tensors{blank}, 7, nullptr), Succeeds());
  EXPECT_THAT(Invoke(OP(Cat), Tensors{}, 7, Dense({2, 0})), Succeeds());
  EXPECT_THAT(Invoke(OP(Cat), Tensors{blank}, 0, Dense({1})), Invalid("the result has shape [0]"));
}

TEST(Cat, WorkedExampleOfRounding) {
  // 2049 is lost in float16, which two inputs pass through and a lone one does not.
  const Tensor odd = Of<int32_t>({1, 1}, ACL_INT32, {2049});
  const Tensor two = Dense({2, 1});
  const Tensor one = Dense({1, 1});
  EXPECT_THAT(Invoke(OP(Cat), Tensors{odd, Of<uint16_t>({1, 1}, ACL_FLOAT16, {0})}, 0, two), Runs());
  EXPECT_THAT(two.Values<float>(), testing::ElementsAre(2048, 0));
  EXPECT_THAT(Invoke(OP(Cat), Tensors{odd, Dense({0, 1}, ACL_FLOAT16), Dense({0})}, 0, one), Runs());
  EXPECT_THAT(one.Values<float>(), testing::ElementsAre(2049));
}

TEST(Split, Refusals) {
  const auto equal = [](const auto&... arguments) { return Invoke(OP(SplitTensor), arguments...); };
  const auto sized = [](const auto&... arguments) { return Invoke(OP(SplitWithSize), arguments...); };
  const Tensor x = Dense({3});
  const Tensors out = {Dense({2}), Dense({1})};
  EXPECT_THAT(equal(x, 2, 0, nullptr), IsNullArgument("out"));
  EXPECT_THAT(equal(x, 2, 0, Tensors{Dense({2}, ACL_HIFLOAT8)}), Invalid("out[0] is hifloat8"));
  EXPECT_THAT(equal(x, 2, 0, Tensors{out[0], Dense({1}, ACL_INT8)}), Invalid("one dtype"));
  EXPECT_THAT(equal(Dense({}), 1, 0, out), Invalid("no axes"));
  EXPECT_THAT(equal(x, 2, 1, out), Invalid("dim is 1"));
  EXPECT_THAT(equal(x, 0, 0, out), Invalid("splitSections is 0"));
  EXPECT_THAT(equal(Dense({0}), 1, 0, out), Invalid("splitSections is 1"));
  EXPECT_THAT(equal(x, 1, 0, out), Invalid("there are 3 pieces"));
  EXPECT_THAT(equal(x, UINT64_MAX, 0, out), Invalid("the result has shape [3]"));
  EXPECT_THAT(equal(Dense({0}), 0, 0, Tensors{}), Succeeds());
  EXPECT_THAT(sized(x, nullptr, 0, out), IsNullArgument("splitSize"));
  EXPECT_THAT(sized(x, Dims{2, 2}, 0, out), Invalid("adds up to 4"));
  EXPECT_THAT(sized(x, Dims{4, -1}, 0, out), Invalid("splitSize[1] is -1"));
  EXPECT_THAT(sized(x, Dims{3}, 0, out), Invalid("out has 2 tensors"));
  EXPECT_THAT(sized(x, Dims{1, 2}, 0, out), Invalid("out[0] has shape [2]"));
  EXPECT_THAT(sized(x, Dims{0, 3}, 0, Tensors{Dense({0, 0}), Dense({3})}),
              Invalid("the result has shape [0]"));
}

}  // namespace
}  // namespace foothill::test
