#include "aclnnop/aclnn_repeat.h"
#include "support/property.h"

namespace foothill::test {
namespace {

Outcome CheckRepeat(const Tensor& self, const Dims& repeats, const Tensor& out) {
  ExpectGathered(self, out, [&](Dims index) {
    index.erase(index.begin(), index.end() - self.rank());
    for (size_t a = 0; a < index.size(); ++a) index[a] %= self.shape[a];
    return index;
  });
  return Invoke(OP(Repeat), self, repeats, out);
}

TEST(Repeat, WorkedExamples) {
  const Tensor out = Dense({2, 4});
  EXPECT_THAT(Invoke(OP(Repeat), Floats({1, 2}, {7, 8}), Dims{2, 2}, out), Runs());
  EXPECT_THAT(out.Values<float>(), testing::ElementsAre(7, 8, 7, 8, 7, 8, 7, 8));
  EXPECT_THAT(CheckRepeat(Dense({3, 2}), {2, 4}, Dense({6, 8})), Succeeds());
  EXPECT_THAT(CheckRepeat(Dense({3, 2}), {2, 4, 2}, Dense({2, 12, 4})), Succeeds());
  EXPECT_THAT(CheckRepeat(Dense({}), {}, Dense({})), Succeeds());
}

TEST(Repeat, EmptyResultTakesAnyEmptyOut) {
  EXPECT_THAT(Invoke(OP(Repeat), Dense({3}), Dims{2, 0}, Unbacked({0})), Succeeds());
  EXPECT_THAT(Invoke(OP(Repeat), Unbacked({0}), Dims{2, 3, 4, 5, 6}, Unbacked({0})), Succeeds());
  EXPECT_THAT(Invoke(OP(Repeat), Dense({3}), Dims{0}, Dense({3})), Invalid("the result has shape [0]"));
  EXPECT_THAT(Invoke(OP(Repeat), Dense({3}), Dims{1}, Dense({0})), Invalid("out has shape [0]"));
}

TEST(Repeat, Refusals) {
  const Tensor x = Dense({2, 2});
  EXPECT_THAT(Invoke(OP(Repeat), nullptr, Dims{1}, x), IsNullArgument("self"));
  EXPECT_THAT(Invoke(OP(Repeat), Unbacked({-1}), nullptr, x), IsNullArgument("repeats"));
  EXPECT_THAT(Invoke(OP(Repeat), x, Dims{1}, nullptr), IsNullArgument("out"));
  EXPECT_THAT(Invoke(OP(Repeat), Dense({1}, ACL_COMPLEX32), Dims{1}, x), Invalid("self is complex32"));
  EXPECT_THAT(Invoke(OP(Repeat), x, Dims{1, 1}, Dense({2, 2}, ACL_INT32)),
              Invalid("out is int32 but self is float32"));
  EXPECT_THAT(Invoke(OP(Repeat), x, Dims{2}, Dense({2, 4})), Invalid("repeats has 1 entries"));
  EXPECT_THAT(Invoke(OP(Repeat), x, Dims{1, -1}, Dense({2, 2})), Invalid("repeats[1] is -1"));
  EXPECT_THAT(Invoke(OP(Repeat), x, Dims(9, 1), Dense({2, 2})), Invalid("repeats has 9 entries"));
  EXPECT_THAT(Invoke(OP(Repeat), x, Dims{1, 2}, Dense({4, 2})), Invalid("the result has shape [2, 4]"));
  EXPECT_THAT(Invoke(OP(Repeat), x, Dims{1, INT64_MAX}, Dense({2, 2})), Invalid("overflows"));
}

TEST(Repeat, ChipLimitOnTiledAxes) {
  for (const Dims& repeats : {Dims{2, 3, 1, 5, 6}, Dims{1, 3, 1, 5, 6}}) {
    EXPECT_THAT(CheckRepeat(Dense({1}), repeats, Dense(repeats)), Succeeds());
  }
  for (const Dims& repeats : {Dims{2, 3, 4, 5, 6}, Dims{1, 3, 4, 5, 6}}) {
    EXPECT_THAT(Invoke(OP(Repeat), Dense({1}), repeats, Dense(repeats)),
                Fails(561103, "FOOTHILL_SOC=unlimited"));
    const ScopedProfile unlimited(Profile::kUnlimited);
    EXPECT_THAT(CheckRepeat(Dense({1}), repeats, Dense(repeats)), Succeeds());
  }
}

// Long rows have ways of their own, and other tests seldom draw them.
using RepeatProperty = Property;

TEST_P(RepeatProperty, FillsLongRows) {
  ForSeeds(20, [&] {
    const auto dtype = OneOf<aclDataType>({ACL_UINT8, ACL_FLOAT16, ACL_FLOAT, ACL_INT64, ACL_COMPLEX128});
    const Tensor self = Dense({2, 1}, dtype);
    const int64_t length = Between(16'000, 18'000) / self.width();
    const Tensor out = Dense({2 * length + 128}, dtype);
    const Tensor rows = out.With({2, length}, {length + Between(0, 64), 1}, Between(0, 64));
    EXPECT_THAT(CheckRepeat(self, {1, length}, rows), Succeeds());
  });
}

TEST_P(RepeatProperty, CopiesLongRows) {
  ForSeeds(8, [&] {
    const int64_t length = Between(2048, 3000) / 16 * 16 + Between(0, 1);  // Whole cache lines, or not.
    const int64_t copies = Between(2, 6);
    EXPECT_THAT(CheckRepeat(Dense({length}), {copies, 1}, Dense({copies, length})), Succeeds());
  });
}

ON_EVERY_TARGET(RepeatProperty);

}  // namespace
}  // namespace foothill::test
