#include <gtest/gtest.h>

#include <thread>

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
    for (int round = 0; round < (large ? 15 : 300); ++round) {
      for (int step = 0; step < 20; ++step) worker.Step();
      ASSERT_TRUE(worker.IsRight()) << "thread " << number << ", round " << round;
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
