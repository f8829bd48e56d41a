#include "aclnnop/aclnn_replication_pad1d.h"
#include "support/property.h"

namespace foothill::test {
namespace {

Outcome CheckPad(const Tensor& self, const Dims& padding, const Tensor& out) {
  ExpectGathered(self, out, [&](Dims index) {
    index.back() = static_cast<int64_t>(
        std::clamp<__int128>(__int128{index.back()} - padding[0], 0, self.shape.back() - 1));
    return index;
  });
  return Invoke(OP(ReplicationPad1d), self, padding, out);
}

TEST(ReplicationPad1d, WorkedExample) {
  const Tensor out = Dense({1, 7});
  EXPECT_THAT(Invoke(OP(ReplicationPad1d), Floats({1, 3}, {0, 1, 2}), Dims{2, 2}, out), Runs());
  EXPECT_THAT(out.Values<float>(), testing::ElementsAre(0, 0, 0, 1, 2, 2, 2));
}

TEST(ReplicationPad1d, ExtremeEntriesCancel) {
  EXPECT_THAT(CheckPad(Dense({2, 4}), {INT64_MIN, INT64_MAX}, Dense({2, 3})), Succeeds());
  EXPECT_THAT(CheckPad(Dense({2, 4}), {INT64_MAX, INT64_MIN}, Dense({2, 3})), Succeeds());
}

TEST(ReplicationPad1d, OnlyABatchedCallCanBeEmpty) {
  const auto pad = [](const Dims& self, const Dims& padding, const Dims& out) {
    return Invoke(OP(ReplicationPad1d), Dense(self), padding, Dense(out));
  };
  EXPECT_THAT(pad({0, 2, 4}, {1, 1}, {0, 2, 6}), Succeeds());
  EXPECT_THAT(pad({1, 2, 4}, {-2, -2}, {1, 2, 0}), Succeeds());
  EXPECT_THAT(pad({2, 4}, {-2, -2}, {2, 0}), Invalid("only a batch"));
  EXPECT_THAT(pad({0, 4}, {1, 1}, {0, 6}), Invalid("only a batch"));
  EXPECT_THAT(pad({1, 0, 4}, {1, 1}, {1, 0, 6}), Invalid("only a batch"));
  EXPECT_THAT(pad({1, 1, 0}, {1, 1}, {1, 1, 2}), Invalid("only a batch"));
  EXPECT_THAT(pad({0, 2, 4}, {1, 1}, {0, 2, 7}), Invalid("the result has shape [0, 2, 6]"));
}

TEST(ReplicationPad1d, Refusals) {
  const auto pad = [](const auto&... arguments) { return Invoke(OP(ReplicationPad1d), arguments...); };
  const Tensor x = Dense({2, 3});
  const Tensor out = Dense({2, 5});
  const Dims one = {1, 1};
  Tensor labelled = out;
  labelled.format = ACL_FORMAT_NC;
  EXPECT_THAT(pad(nullptr, one, out), IsNullArgument("self"));
  EXPECT_THAT(pad(x, nullptr, out), IsNullArgument("padding"));
  EXPECT_THAT(pad(x, one, nullptr), IsNullArgument("out"));
  EXPECT_THAT(pad(Dense({2, 3}, ACL_BOOL), one, out), Invalid("self is bool"));
  EXPECT_THAT(pad(x, one, Dense({2, 5}, ACL_UINT16)), Invalid("out is uint16 but the default profile"));
  EXPECT_THAT(pad(x, one, Dense({2, 5}, ACL_INT32)), Invalid("one dtype"));
  EXPECT_THAT(pad(x, one, labelled), Invalid("one format"));
  EXPECT_THAT(pad(Dense({3}), one, Dense({5})), Invalid("from 2 to 3"));
  EXPECT_THAT(pad(Dense({1, 1, 1, 3}), one, Dense({1, 1, 1, 5})), Invalid("from 2 to 3"));
  EXPECT_THAT(pad(x, one, Dense({1, 2, 5})), Invalid("rank must be 2"));
  EXPECT_THAT(pad(x, Dims{2}, out), Invalid("must have 2 entries"));
  EXPECT_THAT(pad(x, one, Dense({3, 5})), Invalid("the result has shape [2, 5]"));
  EXPECT_THAT(pad(x, Dims{INT64_MAX, INT64_MAX}, out), Invalid("overflows"));
}

}  // namespace
}  // namespace foothill::test
