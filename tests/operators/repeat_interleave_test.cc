#include "aclnnop/aclnn_expand.h"
#include "aclnnop/aclnn_repeat_interleave.h"
#include "support/property.h"

namespace foothill::test {
namespace {

TEST(RepeatInterleave, Refusals) {
  const Tensor x = Dense({2, 3});
  const Tensor out = Dense({12});
  const Tensor two = Longs({2});
  const auto flat = [](const auto&... arguments) { return Invoke(OP(RepeatInterleave), arguments...); };
  EXPECT_THAT(flat(x, nullptr, 12, out), IsNullArgument("repeats"));
  EXPECT_THAT(flat(Dense({1}, ACL_DOUBLE), two, 12, out), Invalid("self is float64"));
  EXPECT_THAT(flat(x, Dense({1}), 12, out), Invalid("must be int32 or int64"));
  EXPECT_THAT(flat(x, two, 12, Dense({12}, ACL_INT32)), Invalid("one dtype"));
  EXPECT_THAT(flat(x, Dense({1, 1}, ACL_INT64), 12, out), Invalid("from 0 to 1"));
  EXPECT_THAT(flat(x, Longs({1, 1}), 12, out), Invalid("must have 1 or 6"));
  EXPECT_THAT(flat(x, two, 18, out), Invalid("the result has shape [18]"));
  EXPECT_THAT(flat(x, two, 13, Dense({13})), Invalid("a multiple of 6"));
  EXPECT_THAT(flat(x, two, -1, out), Invalid("outputSize is -1"));
  EXPECT_THAT(flat(Dense({0}), two, 12, out), Invalid("the result has shape [0]"));
  EXPECT_THAT(flat(Dense({0}), two, 12, Dense({3, 0})), Succeeds());

  EXPECT_THAT(Invoke(OP(RepeatInterleaveInt), nullptr, 2, 12, out), IsNullArgument("self"));
  EXPECT_THAT(Invoke(OP(RepeatInterleaveInt), x, -1, 12, out), Invalid("repeats is -1"));
  EXPECT_THAT(Invoke(OP(RepeatInterleaveInt), x, 2, 11, out), Invalid("outputSize is 11"));
  EXPECT_THAT(Invoke(OP(RepeatInterleaveInt), x, 2, 12, Dense({0})), Invalid("the result has shape [12]"));
  EXPECT_THAT(Invoke(OP(RepeatInterleaveInt), x, INT64_MAX, 12, out), Invalid("overflows"));
  EXPECT_THAT(Invoke(OP(RepeatInterleaveWithDim), x, two, 2, 4, out), Invalid("dim is 2"));
  EXPECT_THAT(Invoke(OP(RepeatInterleaveWithDim), Dense({}), two, 0, 2, out), Invalid("no axes"));
  EXPECT_THAT(Invoke(OP(RepeatInterleaveWithDim), x, Longs({1, 1}), 1, 2, out), Invalid("must have 1 or 3"));
  EXPECT_THAT(Invoke(OP(RepeatInterleaveWithDim), x, two, 0, 4, out), Invalid("the result has shape [4, 3]"));
  EXPECT_THAT(Invoke(OP(RepeatInterleaveIntWithDim), x, 2, -3, 4, out), Invalid("dim is -3"));
  EXPECT_THAT(Invoke(OP(RepeatInterleaveIntWithDim), x, 2, 0, 0, Dense({4, 3})), Invalid("outputSize is 0"));
}

TEST(RepeatInterleave, BadCountsWriteNothing) {
  const Tensor x = Dense({2});
  EXPECT_THAT(Invoke(OP(RepeatInterleave), x, Longs({3}), 4, Dense({4})), Fails(507035, "add up to 6"));
  EXPECT_THAT(Invoke(OP(RepeatInterleave), x, Longs({1, 0}), 0, Dense({0})), Fails(507035, "add up to 1"));
  EXPECT_THAT(Invoke(OP(RepeatInterleaveWithDim), x, Longs({5, -1}), 0, 4, Dense({4})),
              Fails(507035, "repeats[1] is -1"));
}

TEST(Expand, Refusals) {
  const Tensor x = Dense({1, 3});
  EXPECT_THAT(Invoke(OP(Expand), x, nullptr, x), IsNullArgument("size"));
  EXPECT_THAT(Invoke(OP(Expand), x, Dims{1, 3}, Dense({1, 3}, ACL_INT32)), Invalid("one dtype"));
  for (const Dims& size : {Dims{3}, Dims{2, 4}, Dims{2, -1}, Dims{-1, 3}})
    EXPECT_THAT(Invoke(OP(Expand), x, size, Dense({2, 3})), Invalid("does not broadcast"));
  EXPECT_THAT(Invoke(OP(Expand), x, Dims(9, 3), x), Invalid("9 entries"));
  EXPECT_THAT(Invoke(OP(Expand), x, Dims{0, 3}, Dense({3, 0})), Invalid("the result has shape [0, 3]"));
}

}  // namespace
}  // namespace foothill::test
