#include <gtest/gtest.h>

#include <numeric>
#include <thread>

#include "aclnnop/aclnn_copy.h"
#include "aclnnop/aclnn_stack.h"
#include "load/crowd.h"

namespace foothill::test {
namespace {

// Calls body(number) on threads that share the default context.
template <class Body>
void OnThreads(unsigned count, Body body) {
  std::vector<std::jthread> threads(count);
  for (unsigned i = 0; i < count; ++i) {
    threads[i] = std::jthread([=] {
      Do(aclrtSetDevice(0));
      body(i);
    });
  }
}

TEST(Threads, SixteenShareSixtyFourStreams) {
  StreamPool pool(64);
  OnThreads(16, [&](unsigned number) {
    // Two have rows that are too large to run inside the call, or on one core.
    const bool large = number < 2;
    Worker worker(pool, number, large ? 300'000 : 2 * (10 + 70 * number));
    for (int round = 0; round < (large ? 12 : 240); ++round) {
      for (int step = 0; step < 20; ++step) worker.Step();
      ASSERT_TRUE(worker.IsRight()) << "thread " << number << ", round " << round;
    }
  });
}

// They make the same calls on memory of their own, and more kinds of call than the cache holds.
TEST(Threads, SharePlansWhileThoseAreEvicted) {
  constexpr int kKinds = 1500;
  OnThreads(4, [](unsigned number) {
    const Stream stream = NewStream();
    const Block from = NewBlock(400);
    const Block to = NewBlock(400 + 4 * kKinds);
    const TensorList list = HundredElements(from.get(), 0);
    std::array<int32_t, 100> expected{};
    std::array<int32_t, 100> actual{};
    for (int i = 0; i < 2 * kKinds; ++i) {
      const int offset = i % 2 == 0 ? 0 : i / 2;
      std::iota(expected.begin(), expected.end(), 4 * i + static_cast<int>(number));
      Upload(from.get(), expected);
      Queue(stream.get(), OP(Stack), list, 0, DescribeAt(to.get(), offset, {100, 1}));
      Do(aclrtSynchronizeStream(stream.get()));
      Download(actual, static_cast<int32_t*>(to.get()) + offset);
      ASSERT_EQ(actual, expected) << "thread " << number << ", call " << i;
    }
  });
}

TEST(Threads, AWaitNeverGetsInFrontOfItsRecord) {
  const Stream stream = NewStream();
  const Event event = NewEvent();
  OnThreads(4, [&](unsigned /*number*/) {
    for (int i = 0; i < 10'000; ++i) Order(stream.get(), event.get(), stream.get());
  });
  ASSERT_EQ(aclrtSynchronizeStreamWithTimeout(stream.get(), 100'000), 0);
}

TEST(Threads, CallbacksReachTheirOwnThreads) {
  OnThreads(4, [](unsigned /*number*/) {
    constexpr int kCallbacks = 500;
    const Stream stream = NewStream();
    int count = 0;
    Do(aclrtSubscribeReport(pthread_self(), stream.get()));
    const std::jthread launcher([&] {
      Do(aclrtSetDevice(0));
      for (int i = 0; i < kCallbacks; ++i)
        Do(aclrtLaunchCallback([](void* sum) { ++*static_cast<int*>(sum); }, &count,
                               i % 2 == 0 ? ACL_CALLBACK_BLOCK : ACL_CALLBACK_NO_BLOCK, stream.get()));
    });
    while (count < kCallbacks) ASSERT_EQ(aclrtProcessReport(100'000), 0);
    Do(aclrtSynchronizeStream(stream.get()));
    Do(aclrtUnSubscribeReport(pthread_self(), stream.get()));
  });
}

TEST(Threads, AGraphIsUpdatedWhileItIsReplayed) {
  const Block block = NewBlock(12);
  auto* words = static_cast<int32_t*>(block.get());
  const std::array streams = {NewStream(), NewStream()};
  const auto copy = [words](int i, const Stream& stream) {
    Queue(stream.get(), OP(InplaceCopy), Describe(words + 2, {1}), Describe(words + i % 2, {1}));
  };
  Upload(words, std::array{5, 6, 0});
  aclrtTaskGrp group = nullptr;
  aclmdlRI captured = nullptr;
  Do(aclmdlRICaptureBegin(streams[0].get(), ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
  Do(aclmdlRICaptureTaskGrpBegin(streams[0].get()));
  copy(0, streams[0]);
  Do(aclmdlRICaptureTaskGrpEnd(streams[0].get(), &group));
  Do(aclmdlRICaptureEnd(streams[0].get(), &captured));
  const Graph graph(captured);
  OnThreads(2, [&](unsigned number) {
    for (int i = 0; i < 1000; ++i) {
      Do(number == 0 ? aclmdlRIExecuteAsync(captured, streams[0].get())
                     : aclmdlRICaptureTaskUpdateBegin(streams[1].get(), group));
      if (number == 0) continue;
      copy(i, streams[1]);
      Do(aclmdlRICaptureTaskUpdateEnd(streams[1].get()));
    }
    Do(aclrtSynchronizeStream(streams[number].get()));
  });
  Do(aclmdlRIExecuteAsync(captured, streams[0].get()));
  Do(aclrtSynchronizeStream(streams[0].get()));
  std::array<int32_t, 3> result{};
  Download(result, words);
  EXPECT_EQ(result, (std::array{5, 6, 6}));
}

TEST(Threads, ContextsComeAndGoUnderTheirUsers) {
  std::atomic<aclrtContext> shared = nullptr;
  std::atomic<int> worked = 0;
  const Block block = NewBlock(8 * 64);
  OnThreads(8, [&](unsigned number) {
    for (int i = 0; i < 500; ++i) {
      aclrtContext context = nullptr;
      aclrtStream stream = nullptr;
      if (number < 2) {
        Do(aclrtCreateContext(&context, 0));
        if ((context = shared.exchange(context)) != nullptr) Do(aclrtDestroyContext(context));
      } else if (aclrtSetCurrentContext(shared) == 0 && aclrtCreateStream(&stream) == 0) {
        worked +=
            aclrtMemsetAsync(static_cast<char*>(block.get()) + 64 * number, 64, i, 64, stream) == 0 ? 1 : 0;
        aclrtLaunchHostFunc(
            stream, [](void* /*nothing*/) {}, nullptr);
      }
      std::this_thread::yield();
    }
  });
  Do(aclrtDestroyContext(shared));
  EXPECT_GT(worked, 0);
}

}  // namespace
}  // namespace foothill::test
