#include "aclnnop/aclnn_stack.h"
#include "support/property.h"

namespace foothill::test {
namespace {

TEST(Stack, WorkedExample) {
  const Tensor out = Dense({2, 2});
  EXPECT_THAT(Invoke(OP(Stack), Tensors{Floats({2}, {1, 2}), Floats({2}, {3, 4})}, -1, out), Runs());
  EXPECT_THAT(out.Values<float>(), testing::ElementsAre(1, 3, 2, 4));
}

TEST(Stack, RoundsToTheCommonTypeFirst) {
  const Tensor out = Dense({2, 1});
  const Tensors mixed = {Longs({2049}), Of<uint16_t>({1}, ACL_FLOAT16, {0x3C00})};
  const Outcome outcome = Invoke(OP(Stack), mixed, 0, out);
  EXPECT_THAT(outcome, Runs());
  EXPECT_GT(outcome.workspace_bytes, 0U);
  EXPECT_THAT(out.Values<float>(), testing::ElementsAre(2048, 1));
}

TEST(Stack, OneElementFitsAnyRankAndEmptyFitsEmpty) {
  const Tensor out = Dense({});
  EXPECT_THAT(Invoke(OP(Stack), Tensors{Floats({1, 1}, {5})}, 1, out), Runs());
  EXPECT_THAT(out.Values<float>(), testing::ElementsAre(5));
  EXPECT_THAT(Invoke(OP(Stack), Tensors(2, Unbacked({2, 0})), 0, Unbacked({0})), Succeeds());
}

TEST(Stack, Refusals) {
  const Tensor x = Dense({2});
  const Tensor out = Dense({2, 2});
  const aclTensor* no_tensor = nullptr;
  const aclTensorList* with_null = aclCreateTensorList(&no_tensor, 1);
  EXPECT_THAT(Invoke(OP(Stack), with_null, 0, out), Fails(561103, "tensors[0] is null"));
  aclDestroyTensorList(with_null);
  EXPECT_THAT(Invoke(OP(Stack), nullptr, 0, out), Fails(561103, "tensors is null"));
  EXPECT_THAT(Invoke(OP(Stack), Tensors{x}, 0, nullptr), Fails(561103, "out is null"));
  EXPECT_THAT(Invoke(OP(Stack), Tensors{}, 0, out), Invalid("empty list"));
  EXPECT_THAT(Invoke(OP(Stack), Tensors{x, Dense({2}, ACL_FLOAT8_E5M2)}, 0, out),
              Invalid("tensors[1] is float8_e5m2"));
  EXPECT_THAT(Invoke(OP(Stack), Tensors{x, x}, 0, Dense({2, 2}, ACL_COMPLEX32)), Invalid("out is complex32"));
  EXPECT_THAT(Invoke(OP(Stack), Tensors{x, Dense({2}, ACL_UINT32)}, 0, out), Invalid("no common type"));
  EXPECT_THAT(Invoke(OP(Stack), Tensors{x, x}, 0, Dense({2, 2}, ACL_INT64)), Invalid("too low a kind"));
  EXPECT_THAT(Invoke(OP(Stack), Tensors{Dense(Dims(8, 1))}, 0, Dense({1})), Invalid("from 0 to 7"));
  EXPECT_THAT(Invoke(OP(Stack), Tensors{x, x}, 2, out), Invalid("dim is 2 but must be from -2 to 1"));
  EXPECT_THAT(Invoke(OP(Stack), Tensors{x, x}, -3, out), Invalid("dim is -3"));
  EXPECT_THAT(Invoke(OP(Stack), Tensors{x, Dense({3})}, 0, out),
              Invalid("tensors[1] has shape [3] but tensors[0] has [2]"));
  EXPECT_THAT(Invoke(OP(Stack), Tensors{x, x}, 0, Dense({4})), Invalid("the result has shape [2, 2]"));
  const ScopedProfile unlimited(Profile::kUnlimited);
  EXPECT_THAT(Invoke(OP(Stack), Tensors{x, Dense({2}, ACL_HIFLOAT8)}, 0, out),
              Fails(561103, "tensors[1] is hifloat8"));
}

}  // namespace
}  // namespace foothill::test
