#include <thread>
#include "aclnnop/aclnn_repeat.h"
#include "support/gate.h"
#include "support/invoke.h"

namespace foothill::test {
namespace {

class Graphs : public testing::Test {
 protected:
  void Begin(aclmdlRICaptureMode mode = ACL_MODEL_RI_CAPTURE_MODE_GLOBAL) {
    ASSERT_EQ(aclmdlRICaptureBegin(stream_, mode), 0);
  }
  int End() { return aclmdlRICaptureEnd(stream_, &graph_); }
  void Replay() {
    ASSERT_EQ(aclmdlRIExecuteAsync(graph_, nullptr), 0);
    ASSERT_EQ(aclrtSynchronizeStream(nullptr), 0);
  }
  int SetAtOnce() const { return aclrtMemset(cells_.device, 8, 0, 8); }
  // From another thread in this context.
  static int Elsewhere(const std::function<int()>& call) {
    return std::async(std::launch::async, [&] { return aclrtSetDevice(0) + call(); }).get();
  }

  aclrtStream stream_ = NewStream();
  aclrtStream branch_ = NewStream();
  aclrtEvent event_ = NewExEvent();
  aclmdlRI graph_ = nullptr;
  const Storage cells_{8};
};

TEST_F(Graphs, AReplayReadsTheDataOfItsOwnTime) {
  const Tensor self = Floats({1}, {1});
  const Tensor out = Floats({2}, {0, 0});
  int calls = 0;
  Begin();
  {
    Arguments describe;
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    ASSERT_EQ(aclnnRepeatGetWorkspaceSize(describe(self), describe(Dims{2}), describe(out), &size, &executor),
              0);
    ASSERT_EQ(aclnnRepeat(nullptr, size, executor, stream_), 0);
  }
  aclrtLaunchHostFunc(
      stream_, [](void* count) { ++*static_cast<int*>(count); }, &calls);
  ASSERT_EQ(End(), 0);
  aclrtSynchronizeStream(stream_);
  EXPECT_THAT(out.Values<float>(), testing::Each(0));
  for (const float value : {5.0F, 6.0F}) {
    self.Assign<float>({value});
    Replay();
    EXPECT_THAT(out.Values<float>(), testing::Each(value));
  }
  EXPECT_EQ(calls, 2);
  EXPECT_EQ(aclmdlRIDestroy(graph_), 0);
  EXPECT_EQ(aclmdlRIExecuteAsync(graph_, nullptr), 107017);
}

TEST_F(Graphs, ABranchMustBeJoinedBack) {
  for (const bool joined : {false, true}) {
    Begin();
    aclrtMemsetAsync(cells_.device, 8, 1, 8, stream_);
    aclrtRecordEvent(event_, stream_);
    EXPECT_EQ(aclrtSynchronizeEvent(event_), 107028);
    EXPECT_EQ(aclrtStreamWaitEvent(nullptr, event_), 107031);
    ASSERT_EQ(aclrtStreamWaitEvent(branch_, event_), 0);
    aclrtMemsetAsync(cells_.device, 8, 2, 2, branch_);
    EXPECT_EQ(aclmdlRICaptureEnd(branch_, &graph_), 107036);
    aclrtRecordEvent(event_, branch_);
    if (joined) aclrtStreamWaitEvent(stream_, event_);
    EXPECT_EQ(End(), joined ? 0 : 107025);
    EXPECT_EQ(graph_ != nullptr, joined);
    EXPECT_EQ(aclrtSynchronizeStream(branch_), 0);
  }
  Replay();
  EXPECT_EQ(cells_.Download(), (Bytes{2, 2, 1, 1, 1, 1, 1, 1}));
}

TEST_F(Graphs, WhatACapturingStreamRefuses) {
  aclrtEvent plain = nullptr;
  aclrtStreamStatus idle{};
  aclmdlRICaptureStatus status{};
  Bytes pageable(8);
  aclrtCreateEvent(&plain);
  aclrtRecordEvent(event_, nullptr);
  EXPECT_EQ(End(), 107029);
  Begin();
  EXPECT_EQ(aclmdlRICaptureGetInfo(stream_, &status, &graph_), 0);
  EXPECT_EQ(status, ACL_MODEL_RI_CAPTURE_STATUS_ACTIVE);
  EXPECT_THAT((std::vector{aclmdlRIExecuteAsync(graph_, nullptr), aclmdlRIDestroy(graph_)}),
              testing::Each(107026));
  EXPECT_THAT((std::vector{aclmdlRICaptureBegin(stream_, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL),
                           aclrtSynchronizeStream(stream_), aclrtSynchronizeDevice(),
                           aclrtStreamQuery(stream_, &idle), aclrtDestroyStream(stream_)}),
              testing::Each(107027));
  EXPECT_EQ(aclrtRecordEvent(plain, stream_), 207000);
  EXPECT_EQ(aclrtStreamWaitEvent(stream_, event_), 107024);
  EXPECT_EQ(aclrtMemcpyAsync(cells_.device, 8, pageable.data(), 8, ACL_MEMCPY_DEFAULT, stream_), 107000);
  EXPECT_EQ(aclrtMemcpyAsync(cells_.device, 8, pageable.data(), 8, ACL_MEMCPY_DEFAULT, branch_), 107041);
  EXPECT_EQ(Elsewhere([&] { return End(); }), 107038);
  aclmdlRICaptureGetInfo(stream_, &status, nullptr);
  EXPECT_EQ(status, ACL_MODEL_RI_CAPTURE_STATUS_NONE);
}

TEST_F(Graphs, ACaptureEndsWithItsContext) {
  std::thread([] {
    aclrtContext context = nullptr;
    aclrtStream stream = nullptr;
    ASSERT_EQ(aclrtCreateContext(&context, 0), 0);
    ASSERT_EQ(aclrtCreateStream(&stream), 0);
    ASSERT_EQ(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL), 0);
    ASSERT_EQ(aclrtDestroyContext(context), 0);
  }).join();
  EXPECT_EQ(SetAtOnce(), 0);
}

TEST_F(Graphs, ModesRestrictThreads) {
  for (const auto mode : {ACL_MODEL_RI_CAPTURE_MODE_GLOBAL, ACL_MODEL_RI_CAPTURE_MODE_THREAD_LOCAL,
                          ACL_MODEL_RI_CAPTURE_MODE_RELAXED}) {
    Begin(mode);
    EXPECT_EQ(SetAtOnce(), mode == ACL_MODEL_RI_CAPTURE_MODE_RELAXED ? 0 : 107030);
    EXPECT_EQ(Elsewhere([&] { return SetAtOnce(); }), mode == ACL_MODEL_RI_CAPTURE_MODE_GLOBAL ? 107030 : 0);
    auto own = ACL_MODEL_RI_CAPTURE_MODE_RELAXED;
    aclmdlRICaptureThreadExchangeMode(&own);
    EXPECT_EQ(own, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL);
    EXPECT_EQ(SetAtOnce(), 0);
    aclmdlRICaptureThreadExchangeMode(&own);
    EXPECT_EQ(End(), 0);
  }
}

TEST_F(Graphs, TwoCapturesCannotMeet) {
  Begin();
  aclmdlRICaptureBegin(branch_, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL);
  aclrtRecordEvent(event_, branch_);
  EXPECT_EQ(aclrtStreamWaitEvent(stream_, event_), 107032);
  EXPECT_EQ(End(), 507903);
  ASSERT_EQ(aclmdlRICaptureEnd(branch_, &graph_), 0);
  aclrtContext other = nullptr;
  aclrtCreateContext(&other, 0);
  EXPECT_EQ(aclmdlRIExecuteAsync(graph_, nullptr), 107004);
  aclrtCtxGetCurrentDefaultStream(&stream_);
  EXPECT_EQ(aclmdlRICaptureBegin(stream_, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL), 207000);
  aclrtDestroyContext(other);
}

}  // namespace
}  // namespace foothill::test
