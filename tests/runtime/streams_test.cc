#include <thread>

#include "aclnnop/aclnn_repeat_interleave.h"
#include "core/profile.h"
#include "runtime/backend.h"
#include "support/gate.h"
#include "support/invoke.h"

namespace foothill::test {
namespace {

constexpr int64_t kLarge = 4 << 20;  // Too large to run inside the call.

aclrtStreamStatus StatusOf(aclrtStream stream) {
  aclrtStreamStatus status = ACL_STREAM_STATUS_RESERVED;
  EXPECT_EQ(aclrtStreamQuery(stream, &status), 0);
  return status;
}

class Streams : public testing::Test {
 protected:
  Streams() { aclrtCreateStream(&stream_); }

  void QueueRuns(const Tensor& counts, const Tensor& out) {
    Arguments describe;
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    ASSERT_EQ(aclnnRepeatInterleaveTensorGetWorkspaceSize(describe(counts), out.shape[0], describe(out),
                                                          &size, &executor),
              0);
    ASSERT_EQ(aclnnRepeatInterleaveTensor(workspace_.device, size, executor, stream_), 0);
  }

  void QueueFill(int value) { ASSERT_EQ(aclrtMemsetAsync(large_.device, kLarge, value, kLarge, stream_), 0); }

  aclrtStream stream_ = nullptr;
  const Storage large_{kLarge};
  const Storage workspace_{1 << 16};
};

TEST_F(Streams, WorkRunsInOrderWithoutASynchronize) {
  const Tensor counts = Longs({9, 9});
  const Tensor later = Longs({1, 2});
  const Tensor out = Dense({3}, ACL_INT64);
  QueueFill(1);
  aclrtMemcpyAsync(counts.data(), 16, later.data(), 16, ACL_MEMCPY_DEVICE_TO_DEVICE, stream_);
  QueueRuns(counts, out);
  QueueFill(2);
  while (StatusOf(stream_) != ACL_STREAM_STATUS_COMPLETE) std::this_thread::yield();
  EXPECT_THAT(out.Values<int64_t>(), testing::ElementsAre(0, 1, 1));
  EXPECT_TRUE(large_.Download() == Bytes(kLarge, 2));
}

TEST_F(Streams, AFailureIsReportedOnceAndLaterWorkStillRuns) {
  for (const auto& synchronize : std::vector<std::function<int()>>{
           [&] { return aclrtSynchronizeStream(stream_); }, aclrtSynchronizeDevice}) {
    large_.Upload();
    QueueRuns(Longs({-4}), Longs({0}));
    QueueFill(3);
    EXPECT_EQ(aclrtSynchronizeStream(nullptr), 0);
    EXPECT_EQ(synchronize(), 507035);
    EXPECT_THAT(Messages(), testing::HasSubstr("aclnnRepeatInterleaveTensor failed: repeats[0] is -4"));
    EXPECT_EQ(synchronize(), 0);
    EXPECT_TRUE(large_.Download() == Bytes(kLarge, 3));
  }
}

TEST_F(Streams, StopOnFailureSticksForTheWholeContext) {
  aclrtStream other = NewStream();
  aclrtEvent event = NewExEvent();
  aclrtStreamStatus status{};
  EXPECT_EQ(aclrtSetStreamFailureMode(stream_, ACL_STOP_ON_FAILURE), 0);
  EXPECT_EQ(aclrtSetStreamFailureMode(stream_, ACL_CONTINUE_ON_FAILURE), 207000);
  Gate gate(stream_);
  QueueRuns(Longs({-4}), Longs({0}));
  QueueFill(3);
  aclrtRecordEvent(event, stream_);
  gate.Open();
  EXPECT_THAT((std::vector{aclrtSynchronizeEvent(event), aclrtSynchronizeStream(stream_),
                           aclrtSynchronizeStream(stream_), aclrtSynchronizeStream(other),
                           aclrtStreamQuery(other, &status), aclrtSynchronizeDevice(),
                           aclrtMemsetAsync(large_.device, 1, 0, 1, other)}),
              testing::Each(507035));
  EXPECT_TRUE(large_.Download() == large_.expected);
  EXPECT_EQ(aclrtDestroyStream(stream_), 0);
}

TEST_F(Streams, TimeoutsAndTheLastError) {
  aclrtGetLastError(ACL_RT_THREAD_LEVEL);
  Gate gate(stream_);
  EXPECT_EQ(aclrtSynchronizeStreamWithTimeout(stream_, 0), 107000);
  EXPECT_EQ(aclrtSynchronizeDeviceWithTimeout(-2), 107000);
  EXPECT_EQ(aclrtSynchronizeDeviceWithTimeout(5), 507046);
  EXPECT_EQ(aclrtFree(nullptr), 100000);
  EXPECT_EQ(aclrtPeekAtLastError(ACL_RT_THREAD_LEVEL), 507046);
  std::thread([] { EXPECT_EQ(aclrtGetLastError(ACL_RT_THREAD_LEVEL), 0); }).join();
  EXPECT_EQ(aclrtGetLastError(static_cast<aclrtLastErrLevel>(1)), 100000);
  EXPECT_EQ(aclrtGetLastError(ACL_RT_THREAD_LEVEL), 507046);
  EXPECT_EQ(aclrtGetLastError(ACL_RT_THREAD_LEVEL), 0);
  gate.Open();
  QueueFill(1);
  EXPECT_EQ(aclrtSynchronizeStreamWithTimeout(stream_, 100'000), 0);
}

TEST_F(Streams, AHostFunctionRunsOnAThreadOfOurs) {
  std::thread::id runner = std::this_thread::get_id();
  EXPECT_EQ(aclrtLaunchHostFunc(stream_, nullptr, nullptr), 107000);
  aclrtLaunchHostFunc(
      stream_, [](void* id) { *static_cast<std::thread::id*>(id) = std::this_thread::get_id(); }, &runner);
  aclrtSynchronizeStream(stream_);
  EXPECT_NE(runner, std::this_thread::get_id());
}

TEST_F(Streams, AChipHasOnlySoMany) {
  const ScopedProfile chip(Profile::k310P);
  int made = 1;
  for (aclrtStream stream = nullptr; aclrtCreateStream(&stream) == 0;) ++made;
  EXPECT_EQ(made, 1024);
  EXPECT_EQ(aclrtGetLastError(ACL_RT_THREAD_LEVEL), 207008);
}

TEST_F(Streams, FreedMemoryOutlivesItsQueuedWork) {
  void* source = nullptr;
  ASSERT_EQ(aclrtMalloc(&source, kLarge, ACL_MEM_MALLOC_HUGE_FIRST), 0);
  for (int i = 0; i <= 20; ++i) aclrtMemsetAsync(source, kLarge, i, kLarge, stream_);
  aclrtMemcpyAsync(large_.device, kLarge, source, kLarge, ACL_MEMCPY_DEVICE_TO_DEVICE, stream_);
  EXPECT_EQ(aclrtFree(source), 0);
  EXPECT_EQ(aclrtDestroyStream(stream_), 0);
  EXPECT_TRUE(large_.Download() == Bytes(kLarge, 20));
}

TEST_F(Streams, MisusedHandles) {
  aclrtStream default_stream = nullptr;
  aclrtCtxGetCurrentDefaultStream(&default_stream);
  EXPECT_EQ(aclrtDestroyStream(default_stream), 107000);
  EXPECT_EQ(aclrtDestroyStream(nullptr), 100000);
  EXPECT_EQ(aclrtDestroyStreamForce(stream_), 0);
  EXPECT_EQ(aclrtDestroyStream(stream_), 107017);
  EXPECT_EQ(aclrtCreateStreamWithConfig(&stream_, 0, ACL_STREAM_DEVICE_USE_ONLY | ACL_STREAM_FAST_SYNC),
            107000);
  EXPECT_EQ(aclrtCreateStreamWithConfig(&stream_, 99, ACL_STREAM_FAST_LAUNCH | 0x1000), 0);
}

TEST_F(Streams, ManyThreadsShareOne) {
  std::vector<std::jthread> threads;
  threads.reserve(4);
  for (int t = 0; t < 4; ++t) {
    threads.emplace_back([&, t] {
      aclrtSetDevice(0);
      const int64_t size = t % 2 == 0 ? 64 : kLarge / 2;
      const Storage mine(size);
      for (int i = 0; i < 20; ++i) {
        aclrtMemsetAsync(mine.device, size, i, size, stream_);
        ASSERT_EQ(aclrtSynchronizeStream(stream_), 0);
        ASSERT_TRUE(mine.Download() == Bytes(size, i));
      }
    });
  }
}

constexpr size_t kHeavy = 64 << 20;

TEST(Backlog, AProducerGetsOnlySoMuchWorkAhead) {
  if (runtime::Backend::OfDevices().defers) GTEST_SKIP() << "the driver has the queue";
  void* data = nullptr;
  ASSERT_EQ(aclrtMalloc(&data, kHeavy, ACL_MEM_MALLOC_HUGE_FIRST), 0);
  aclrtStream stream = NewStream();
  const std::function<int()> fill = [&] { return aclrtMemsetAsync(data, kHeavy, 1, kHeavy, stream); };
  aclmdlRI graph = nullptr;
  ASSERT_EQ(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL), 0);
  ASSERT_EQ(fill(), 0);
  ASSERT_EQ(aclmdlRICaptureEnd(stream, &graph), 0);
  const std::function<int()> replay = [&] { return aclmdlRIExecuteAsync(graph, stream); };
  for (const auto& submit : {fill, replay}) {
    aclrtEvent early = NewExEvent();
    for (int i = 0; i < 16; ++i) {
      ASSERT_EQ(submit(), 0);
      if (i == 3) aclrtRecordEvent(early, stream);
    }
    aclrtEventRecordedStatus status{};
    aclrtQueryEventStatus(early, &status);
    EXPECT_EQ(status, ACL_EVENT_RECORDED_STATUS_COMPLETE);
    EXPECT_EQ(aclrtSynchronizeStream(stream), 0);
  }
  EXPECT_EQ(aclmdlRIDestroy(graph) + aclrtFree(data), 0);
}

TEST(Backlog, AProducerIsNotHeldUpByAStreamThatWaitsForIt) {
  void* data = nullptr;
  ASSERT_EQ(aclrtMalloc(&data, kHeavy, ACL_MEM_MALLOC_HUGE_FIRST), 0);
  aclrtStream stream = NewStream();
  ASSERT_EQ(aclrtStreamWaitEvent(stream, NewFlagEvent()), 0);
  for (int i = 0; i < 100; ++i) ASSERT_EQ(aclrtMemsetAsync(data, kHeavy, 1, kHeavy, stream), 0);
  EXPECT_TRUE(IsHeldUp(stream));
  EXPECT_EQ(aclrtDestroyStreamForce(stream) + aclrtFree(data), 0);
}

}  // namespace
}  // namespace foothill::test
