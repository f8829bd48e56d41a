#include "support/gate.h"
#include "support/invoke.h"

namespace foothill::test {
namespace {

TEST(Values, EachRelationHoldsAStreamUntilTheWordPasses) {
  struct Case {
    uint32_t relation;
    uint64_t value;
    uint64_t fails;
    uint64_t passes;
  };
  constexpr uint64_t kAll = ~uint64_t{0};
  const Tensor word = Longs({0});
  aclrtStream waiter = NewStream();
  for (const auto& [relation, value, fails, passes] : {Case{ACL_STREAM_WAIT_VALUE_GEQ, 5, 4, 6},
                                                       {ACL_STREAM_WAIT_VALUE_GEQ, kAll, kAll - 1, 2},
                                                       {ACL_STREAM_WAIT_VALUE_EQ, 1ULL << 40, 0, 1ULL << 40},
                                                       {ACL_STREAM_WAIT_VALUE_AND, 6, 9, 4},
                                                       {ACL_STREAM_WAIT_VALUE_NOR, kAll - 2, 2, 1}}) {
    ASSERT_EQ(aclrtValueWrite(word.data(), fails, 0, waiter), 0);
    ASSERT_EQ(aclrtValueWait(word.data(), value, relation, waiter), 0);
    EXPECT_TRUE(IsHeldUp(waiter)) << relation;
    while (word.Values<uint64_t>()[0] != fails) continue;
    ASSERT_EQ(aclrtValueWrite(word.data(), passes, 0, nullptr), 0);
    EXPECT_EQ(aclrtSynchronizeStream(waiter), 0);
    EXPECT_THAT(word.Values<uint64_t>(), testing::ElementsAre(passes));
  }
}

TEST(Values, AWriteWaitsItsTurnAndACopyEndsAWaitToo) {
  const Tensor word = Longs({0});
  ASSERT_EQ(aclrtValueWait(word.data(), 3, ACL_STREAM_WAIT_VALUE_EQ, nullptr) +
                aclrtValueWrite(word.data(), 8, 0, nullptr),
            0);
  EXPECT_TRUE(IsHeldUp(nullptr));
  EXPECT_THAT(word.Values<int64_t>(), testing::ElementsAre(0));
  word.Assign<int64_t>({3});
  EXPECT_EQ(aclrtSynchronizeStream(nullptr), 0);
  EXPECT_THAT(word.Values<int64_t>(), testing::ElementsAre(8));
}

TEST(Values, AWaitEndsWithItsStream) {
  const Tensor word = Longs({0});
  aclrtStream stuck = NewStream();
  aclrtEvent after = NewExEvent();
  aclrtValueWait(word.data(), 1, ACL_STREAM_WAIT_VALUE_EQ, stuck);
  aclrtRecordEvent(after, stuck);
  EXPECT_TRUE(IsHeldUp(stuck));
  EXPECT_EQ(aclrtDestroyStreamForce(stuck) + aclrtSynchronizeEvent(after), 0);
}

TEST(Values, Refusals) {
  void* device = nullptr;
  void* pinned = nullptr;
  uint64_t host = 0;
  aclrtMallocAlign32(&device, 32, ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMallocHost(&pinned, 8);
  for (const auto call : {aclrtValueWrite, aclrtValueWait}) {
    EXPECT_EQ(call(nullptr, 0, 0, nullptr), 100000);
    EXPECT_EQ(call(device, 0, 4, nullptr), 107000);
    for (void* bad : {pinned, static_cast<void*>(&host), static_cast<void*>(static_cast<char*>(device) + 28)})
      EXPECT_EQ(call(bad, 0, 0, nullptr), 107000);
  }
  EXPECT_EQ(aclrtValueWrite(device, 0, 1, nullptr), 107000);
  EXPECT_EQ(aclrtFree(device) + aclrtFreeHost(pinned), 0);
}

}  // namespace
}  // namespace foothill::test
