#include <pthread.h>

#include "support/gate.h"
#include "support/invoke.h"

namespace foothill::test {
namespace {

class Callbacks : public testing::Test {
 protected:
  // Each notes the thread that runs it.
  int Launch(aclrtCallbackBlockType type) {
    return aclrtLaunchCallback(
        [](void* threads) { static_cast<Threads*>(threads)->push_back(pthread_self()); }, &ran_on_, type,
        stream_);
  }

  using Threads = std::vector<uint64_t>;
  const uint64_t me_ = pthread_self();
  aclrtStream stream_ = NewStream();
  Threads ran_on_;
};

TEST_F(Callbacks, RunOnTheSubscribedThreadAndMayHoldTheStream) {
  ASSERT_EQ(aclrtSubscribeReport(me_, stream_), 0);
  EXPECT_EQ(aclrtProcessReport(1), 507012);
  EXPECT_EQ(Launch(ACL_CALLBACK_NO_BLOCK) + aclrtSynchronizeStream(stream_), 0);
  EXPECT_EQ(Launch(ACL_CALLBACK_BLOCK), 0);
  EXPECT_TRUE(IsHeldUp(stream_));
  OnNewThread([] { EXPECT_EQ(aclrtProcessReport(1), 107012); });
  EXPECT_THAT(ran_on_, testing::IsEmpty());
  EXPECT_EQ(aclrtProcessReport(-1) + aclrtSynchronizeStream(stream_), 0);
  EXPECT_EQ(ran_on_, Threads(2, me_));
}

TEST_F(Callbacks, WaitTheirTurnAndCanBeCaptured) {
  aclmdlRI graph = nullptr;
  aclrtSubscribeReport(me_, stream_);
  aclmdlRICaptureBegin(stream_, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL);
  ASSERT_EQ(Launch(ACL_CALLBACK_BLOCK) + aclmdlRICaptureEnd(stream_, &graph), 0);
  Gate gate(nullptr);
  EXPECT_EQ(aclmdlRIExecuteAsync(graph, nullptr) + aclmdlRIExecuteAsync(graph, nullptr), 0);
  EXPECT_EQ(aclrtProcessReport(10), 507012);
  gate.Open();
  EXPECT_EQ(aclrtProcessReport(-1) + aclrtProcessReport(-1) + aclrtSynchronizeStream(nullptr), 0);
  EXPECT_EQ(ran_on_.size(), 2U);

  // With nobody left to run it, the replay fails and does not hang.
  EXPECT_EQ(aclrtUnSubscribeReport(me_, stream_) + aclmdlRIExecuteAsync(graph, nullptr), 0);
  EXPECT_EQ(aclrtSynchronizeStream(nullptr), 107015);
}

TEST_F(Callbacks, AWaitingThreadLearnsThatItsStreamIsGone) {
  aclrtSubscribeReport(me_, stream_);
  const auto destroyer =
      std::async(std::launch::async, [&] { return aclrtSetDevice(0) + aclrtDestroyStream(stream_); });
  EXPECT_EQ(aclrtProcessReport(-1), 107012);
}

TEST_F(Callbacks, Refusals) {
  const auto nothing = [](void* /*argument*/) {};
  EXPECT_EQ(Launch(ACL_CALLBACK_BLOCK), 107015);
  EXPECT_EQ(aclrtUnSubscribeReport(me_, stream_), 107011);
  ASSERT_EQ(aclrtSubscribeReport(me_, stream_), 0);
  EXPECT_EQ(aclrtSubscribeReport(me_ + 1, stream_), 107012);
  EXPECT_EQ(aclrtUnSubscribeReport(me_ + 1, stream_), 107012);
  EXPECT_EQ(Launch(static_cast<aclrtCallbackBlockType>(2)), 100000);
  EXPECT_EQ(aclrtLaunchCallback(nullptr, nullptr, ACL_CALLBACK_BLOCK, stream_), 107000);
  EXPECT_THAT((std::vector{aclrtProcessReport(0), aclrtProcessReport(-2)}), testing::Each(100000));
  EXPECT_EQ(aclrtLaunchHostFunc(stream_, nothing, nullptr), 107011);
  EXPECT_EQ(aclrtLaunchHostFunc(nullptr, nothing, nullptr), 0);
  EXPECT_EQ(aclrtSubscribeReport(me_, nullptr), 107011);
}

}  // namespace
}  // namespace foothill::test
