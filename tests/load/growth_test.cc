#include <gtest/gtest.h>

#include <functional>
#include <future>
#include <thread>

#include "aclnnop/aclnn_reduce_sum.h"
#include "aclnnop/aclnn_repeat.h"
#include "aclnnop/aclnn_stack.h"
#include "load/client.h"
#include "load/heap.h"

namespace foothill::test {
namespace {

void QueueRepeat(const Block& block, aclrtStream stream) {
  Queue(stream, OP(Repeat), Describe(block.get(), {4}), Ints({2}),
        Describe(static_cast<int32_t*>(block.get()) + 8, {8}));
}

// With no synchronize, so that nothing may count on one to clean up.
TEST(Growth, AMillionSmallCallsKeepNoMemory) {
  const Block block = NewBlock(64);
  const Stream stream = NewStream();
  const auto event = Make<Event>(aclrtCreateEvent);
  Upload(block.get(), std::array{1, 2, 3, 4});
  int64_t early = 0;
  for (int i = 0; i < 1'000'000; ++i) {
    QueueRepeat(block, stream.get());
    if (i % 10 == 0) Order(stream.get(), event.get(), nullptr);
    if (i % 1000 == 0) NewStream();
    if (i == 10'000) early = heap::HeldBytes();
  }
  EXPECT_LT(heap::HeldBytes() - early, 64 << 10);
  std::array<int32_t, 8> out{};
  Do(aclrtSynchronizeStream(stream.get()));
  Download(out, static_cast<int32_t*>(block.get()) + 8);
  EXPECT_EQ(out, (std::array{1, 2, 3, 4, 1, 2, 3, 4}));
}

TEST(Growth, CallsThatNeverRepeatKeepNoMemory) {
  constexpr int kCalls = 100'000;
  const Block block = NewBlock(4 * kCalls + 64);
  QueueRepeat(block, nullptr);
  const int64_t before = heap::HeldBytes();
  for (int i = 0; i < kCalls; ++i)
    Queue(nullptr, OP(Repeat), Describe(block.get(), {3}), Ints({2}), DescribeAt(block.get(), 4 + i, {6}));
  EXPECT_LT(heap::HeldBytes() - before, 64 << 10);
}

TEST(Growth, ThePlanCacheStaysWithinItsBound) {
  constexpr int64_t kBound = 32 << 20;
  const Block block = NewBlock(1 << 20);
  const IntArray dims = Ints({0});
  const int64_t before = heap::HeldBytes();
  // Three times each, so that its kernels are prepared too. Unbounded, these plans would take about twice
  // that.
  const auto fill = [&](int plans, const std::function<void(int64_t)>& call) {
    int64_t peak = 0;
    for (int i = 0; i < 3 * plans; ++i) {
      call(i / 3);
      peak = std::max(peak, heap::HeldBytes() - before);
    }
    EXPECT_LT(peak, kBound);
    return peak;
  };
  const int64_t peak = fill(20'000, [&](int64_t i) {
    Queue(nullptr, OP(ReduceSum), Describe(block.get(), {2, 2}), dims, false, ACL_INT32,
          DescribeAt(block.get(), 4 + i, {2}));
  });
  EXPECT_GT(peak, kBound / 4);
  const TensorList list = HundredElements(block.get(), 0);
  fill(4000, [&](int64_t i) {
    Queue(nullptr, OP(Stack), list, 0, DescribeAt(block.get(), 100 + i, {100, 1}));
  });
}

TEST(Growth, AProducerThatOutrunsItsStreamIsHeldBack) {
  constexpr int kMostQueued = 65'536;
  const Block block = NewBlock(64);
  const Stream stream = NewStream();
  const int64_t before = heap::HeldBytes();
  std::promise<void> gate;
  Do(aclrtLaunchHostFunc(
      stream.get(), [](void* opened) { static_cast<std::promise<void>*>(opened)->get_future().wait(); },
      &gate));
  std::atomic<int> queued = 0;
  int64_t peak = 0;
  std::thread producer([&] {
    Do(aclrtSetDevice(0));
    for (; queued < 3 * kMostQueued; ++queued) {
      QueueRepeat(block, stream.get());
      peak = std::max(peak, heap::HeldBytes());
    }
  });
  while (queued < kMostQueued) std::this_thread::yield();
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  EXPECT_EQ(queued, kMostQueued);
  gate.set_value();
  producer.join();
  EXPECT_LT(peak - before, 100 << 20);
  Do(aclrtSynchronizeStream(stream.get()));
  EXPECT_LT(heap::HeldBytes() - before, 64 << 10);
}

}  // namespace
}  // namespace foothill::test
