#include <numeric>

#include "aclnnop/aclnn_repeat_interleave.h"
#include "support/property.h"

namespace foothill::test {
namespace {

template <class... Values>
Outcome Interleave(const Values&... values) {
  return Invoke(OP(RepeatInterleaveTensor), values...);
}

TEST(RepeatInterleaveTensor, WorkedExample) {
  const Tensor out = Dense({4}, ACL_INT64);
  EXPECT_THAT(Interleave(Longs({1, 3}), 4, out), Runs());
  EXPECT_THAT(out.Values<int64_t>(), testing::ElementsAre(0, 1, 1, 1));
  EXPECT_THAT(Interleave(Unbacked({0}, ACL_INT32), 0, Unbacked({0}, ACL_INT32)), Succeeds());
}

TEST(RepeatInterleaveTensor, Refusals) {
  const Tensor counts = Longs({1, 3});
  const Tensor out = Dense({4}, ACL_INT64);
  constexpr int64_t kOver = (1 << 22) + 1;
  EXPECT_THAT(Interleave(nullptr, 4, out), IsNullArgument("repeats"));
  EXPECT_THAT(Interleave(counts, 4, nullptr), IsNullArgument("out"));
  EXPECT_THAT(Interleave(Dense({2}), 4, Dense({4})), Invalid("repeats is float32"));
  EXPECT_THAT(Interleave(counts, 4, Dense({4}, ACL_INT32)), Invalid("one dtype"));
  EXPECT_THAT(Interleave(counts.With({1, 2}, {2, 1}), 4, out), Invalid("rank must be 1"));
  EXPECT_THAT(Interleave(counts.With({}, {}), 4, out), Invalid("rank must be 1"));
  EXPECT_THAT(Interleave(counts, -1, out), Invalid("outputSize is -1"));
  EXPECT_THAT(Interleave(counts, 5, out), Invalid("out has shape [4]"));
  EXPECT_THAT(Interleave(Longs({}), 4, out), Invalid("repeats is empty"));
  EXPECT_THAT(Interleave(counts, kOver, Unbacked({kOver}, ACL_INT64)), Invalid("at most 4194304"));
}

TEST(RepeatInterleaveTensor, BadCountsFailAtTheSynchronize) {
  const Tensor out = Dense({2}, ACL_INT64);
  constexpr int64_t kQuarter = int64_t{1} << 62;
  EXPECT_THAT(Interleave(Longs({1, 2}), 2, out), Fails(507035, "add up to 3 but outputSize is 2"));
  EXPECT_THAT(Interleave(Longs({1, 0}), 2, out), Fails(507035, "aclnnRepeatInterleaveTensor"));
  EXPECT_THAT(Interleave(Longs({3, -1}), 2, out), Fails(507035, "repeats[1] is -1"));
  EXPECT_THAT(Interleave(Longs({kQuarter, kQuarter, kQuarter, kQuarter, 2}), 2, out),
              Fails(507035, "more than int64"));
  EXPECT_THAT(Interleave(Longs({1}), 0, Unbacked({0}, ACL_INT64)), Fails(507035, "add up to 1"));
}

TEST(RepeatInterleaveTensor, ABroadcastCountIsJudgedAtOnce) {
  const auto broadcast = [](int64_t count) { return Longs({count}).With({int64_t{1} << 50}, {0}); };
  const Tensor out = Dense({2}, ACL_INT64);
  EXPECT_THAT(Interleave(broadcast(1 << 20), 2, out), Fails(507035, "more than int64"));
  EXPECT_THAT(Interleave(broadcast(0), 2, out), Fails(507035, "add up to 0"));
  EXPECT_THAT(Interleave(broadcast(-1), 2, out), Fails(507035, "repeats[0] is -1"));
}

class RepeatInterleaveTensorProperty : public Property {
 protected:
  Dims AnyCounts() {
    const auto longest = OneOf<int64_t>({1, 1, 3, 8, 16, 40, 300});
    const int64_t sparseness = OneOf<int64_t>({1, 1, 1, 100});
    Dims counts(std::max<int64_t>(Shape(1, 1)[0] / longest, 2));
    for (int64_t& count : counts) count = OneIn(sparseness) ? Between(0, longest) : 0;
    if (OneIn(4)) counts[Between(0, std::ssize(counts) - 1)] = Shape(1, 1)[0];
    return counts;
  }

  static int64_t Sum(const Dims& counts) { return std::accumulate(counts.begin(), counts.end(), int64_t{0}); }
};

// The total is right, in the counts' own width at least.
TEST_P(RepeatInterleaveTensorProperty, FindsHiddenBadCounts) {
  ForSeeds(60, [&] {
    Dims counts = AnyCounts();
    const Tensor out = Output({Sum(counts)}, OneOf<aclDataType>({ACL_INT32, ACL_INT64}));
    const int64_t at = Between(0, std::ssize(counts) - 2);
    if (OneIn(2)) {
      counts[at + 1] += counts[at] + 1;
      counts[at] = -1;
    } else {
      counts.insert(counts.begin() + at, 4, int64_t{1} << (8 * out.width() - 2));
    }
    KeepApart();
    const Tensor repeats = Output({std::ssize(counts)}, out.dtype);
    repeats.Assign(counts);
    EXPECT_THAT(Interleave(repeats, out.shape[0], out), Fails(507035, "repeats"));
  });
}

ON_EVERY_TARGET(RepeatInterleaveTensorProperty);

}  // namespace
}  // namespace foothill::test
