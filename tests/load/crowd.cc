#include "load/crowd.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "aclnnop/aclnn_flip.h"
#include "aclnnop/aclnn_neg.h"
#include "aclnnop/aclnn_roll.h"
#include "aclnnop/aclnn_stack.h"

namespace foothill::test {

StreamPool::StreamPool(size_t count) : streams_(count) {
  for (size_t i = 0; i < count; ++i) Replace(i);
}

std::shared_ptr<void> StreamPool::Pick(size_t any) {
  const std::lock_guard lock(mutex_);
  return streams_[any % streams_.size()];
}

void StreamPool::Replace(size_t any) {
  std::shared_ptr<void> stream = NewStream();
  const std::lock_guard lock(mutex_);
  streams_[any % streams_.size()].swap(stream);
}

Worker::Worker(StreamPool& pool, unsigned seed, int64_t length)
    : pool_(pool), random_(seed), length_(length), expected_(length), stream_(pool.Pick(seed)) {
  std::iota(expected_.begin(), expected_.end(), 0);
  Upload(row_.get(), expected_);
  Upload(word_.get(), std::array{0, 0});
  Capture();
}

void Worker::Step() {
  constexpr std::array kSteps = {&Worker::Hop,    &Worker::Hop,     &Worker::Negate,
                                 &Worker::Tune,   &Worker::Roll,    &Worker::FlipThroughATemporary,
                                 &Worker::Replay, &Worker::Disturb, &Worker::ReverseInAHostFunction};
  (this->*kSteps[random_() % kSteps.size()])();
  // These are slow.
  constexpr std::array kRareSteps = {&Worker::Capture, &Worker::HopByValue, &Worker::PassThroughOwnMemory};
  if (random_() % 16 == 0) (this->*kRareSteps[random_() % kRareSteps.size()])();
}

bool Worker::IsRight() {
  Do(aclrtRecordEvent(event_.get(), stream_.get()));
  Do(random_() % 2 == 0 ? aclrtSynchronizeEvent(event_.get()) : aclrtSynchronizeStream(stream_.get()));
  std::vector<int32_t> actual(length_);
  Download(actual, row_.get());
  return actual == expected_;
}

void Worker::Hop() {
  std::shared_ptr<void> next = pool_.Pick(random_());
  // An event that goes before the wait for it is over, or one that is used again.
  Order(stream_.get(), random_() % 2 == 0 ? NewEvent().get() : event_.get(), next.get());
  stream_ = std::move(next);
}

void Worker::HopByValue() {
  Do(aclrtValueWrite(word_.get(), ++hops_, 0, stream_.get()));
  stream_ = pool_.Pick(random_());
  Do(aclrtValueWait(word_.get(), hops_, ACL_STREAM_WAIT_VALUE_GEQ, stream_.get()));
}

void Worker::Negate() {
  Queue(stream_.get(), OP(InplaceNeg), Describe(row_.get(), {length_}));
  for (int32_t& number : expected_) number = -number;
}

void Worker::PassThroughOwnMemory() {
  std::vector<int32_t> own(length_);
  Do(aclrtHostRegisterV2(own.data(), bytes_, ACL_HOST_REG_PINNED));
  Do(aclrtMemcpyAsync(own.data(), bytes_, row_.get(), bytes_, ACL_MEMCPY_DEVICE_TO_HOST, stream_.get()));
  Do(aclrtMemsetAsync(row_.get(), bytes_, 0, bytes_, stream_.get()));
  Do(aclrtMemcpyAsync(row_.get(), bytes_, own.data(), bytes_, ACL_MEMCPY_HOST_TO_DEVICE, stream_.get()));
  Do(aclrtSynchronizeStream(stream_.get()));
  Do(aclrtHostUnregister(own.data()));
}

void Worker::Roll() {
  const auto shift = static_cast<int64_t>(random_() % length_);
  const Descriptor row = Describe(row_.get(), {length_});
  Queue(stream_.get(), OP(Roll), row, Ints({shift}), Ints({0}), row);
  std::rotate(expected_.begin(), expected_.end() - shift, expected_.end());
}

void Worker::FlipThroughATemporary() {
  const Block temporary = NewBlock(bytes_);
  Queue(stream_.get(), OP(Flip), Describe(row_.get(), {length_}), Ints({0}),
        Describe(temporary.get(), {length_}));
  Copy(row_.get(), temporary.get(), bytes_, stream_.get());
  std::ranges::reverse(expected_);
}

// Two branches copy the halves aside, and a stack shuffles them back like a deck of cards.
void Worker::Capture() {
  const int64_t half = length_ / 2;
  auto* row = static_cast<int32_t*>(row_.get());
  auto* spare = static_cast<int32_t*>(spare_.get());
  const Stream origin = NewStream();
  const Stream branch = NewStream();
  const Event event = NewEvent();
  Do(aclmdlRICaptureBegin(origin.get(), ACL_MODEL_RI_CAPTURE_MODE_THREAD_LOCAL));
  Order(origin.get(), event.get(), branch.get());
  Copy(spare, row, bytes_ / 2, origin.get());
  Copy(spare + half, row + half, bytes_ / 2, branch.get());
  Order(branch.get(), event.get(), origin.get());
  Queue(origin.get(), OP(Stack), Pair(Describe(spare, {half}), Describe(spare + half, {half})), 1,
        Describe(row, {half, 2}));
  aclmdlRI graph = nullptr;
  Do(aclmdlRICaptureEnd(origin.get(), &graph));
  // Destroying a graph waits only ten seconds for its replays.
  if (graph_) Do(aclrtSynchronizeStream(stream_.get()));
  graph_.reset(graph);
}

void Worker::Replay() {
  Do(aclmdlRIExecuteAsync(graph_.get(), stream_.get()));
  const std::vector<int32_t> before = expected_;
  for (int64_t i = 0; i < length_; ++i) expected_[i] = before[i / 2 + i % 2 * (length_ / 2)];
}

// On the CPU, the host can reach device memory.
void Worker::ReverseInAHostFunction() {
  const auto reverse = [](void* self) {
    const Worker& worker = *static_cast<Worker*>(self);
    std::ranges::reverse(std::span(static_cast<int32_t*>(worker.row_.get()), worker.length_));
  };
  Do(aclrtLaunchHostFunc(stream_.get(), reverse, this));
  std::ranges::reverse(expected_);
}

// Everyone writes these settings, so all that is known of a value is that someone has set it.
void Worker::Tune() {
  const uint32_t wanted = 1 + random_() % 2;
  uint32_t cores = 0;
  int64_t option = 0;
  Do(aclrtSetDeviceResLimit(0, ACL_RT_DEV_RES_CUBE_CORE, wanted));
  Do(wanted == 1 ? aclrtSetStreamResLimit(stream_.get(), ACL_RT_DEV_RES_CUBE_CORE, wanted)
                 : aclrtResetStreamResLimit(stream_.get()));
  Do(aclrtUseStreamResInCurrentThread(stream_.get()));
  Do(aclrtGetResInCurrentThread(ACL_RT_DEV_RES_CUBE_CORE, &cores));
  Do(aclrtSetStreamOverflowSwitch(stream_.get(), wanted - 1));
  Do(aclrtCtxSetSysParamOpt(ACL_OPT_DETERMINISTIC, wanted));
  Do(aclrtCtxGetSysParamOpt(ACL_OPT_DETERMINISTIC, &option));
  EXPECT_THAT((std::array<int64_t, 2>{cores, option}), testing::Each(testing::AnyOf(1, 2)));
}

// What must not harm anyone's row.
void Worker::Disturb() {
  using testing::AnyOf;
  aclrtStreamStatus status{};
  // Nothing keeps this one alive.
  aclrtStream doomed = pool_.Pick(random_()).get();
  switch (random_() % 5) {
    case 0:
      return pool_.Replace(random_());
    case 1:
      EXPECT_THAT(aclrtStreamWaitEvent(doomed, pool_.common.get()), AnyOf(0, ACL_ERROR_RT_INVALID_HANDLE));
      EXPECT_THAT(aclrtRecordEvent(pool_.common.get(), doomed), AnyOf(0, ACL_ERROR_RT_INVALID_HANDLE));
      return;
    case 2:
      EXPECT_THAT(aclrtStreamQuery(doomed, &status), AnyOf(0, ACL_ERROR_RT_INVALID_HANDLE));
      EXPECT_THAT(aclrtSynchronizeStreamWithTimeout(doomed, 1),
                  AnyOf(0, ACL_ERROR_RT_INVALID_HANDLE, ACL_ERROR_RT_STREAM_SYNC_TIMEOUT));
      return;
    case 3:
      EXPECT_THAT(aclrtSynchronizeDevice(), AnyOf(0, ACL_ERROR_RT_STREAM_CAPTURED));
      return;
    default:
      // The row's stream waits for one that is cut short.
      const auto scratch = Make<Owned<aclrtDestroyStreamForce>>(aclrtCreateStream);
      Order(stream_.get(), event_.get(), scratch.get());
      Do(aclrtMemsetAsync(junk_.get(), bytes_, 0, bytes_, scratch.get()));
      Order(scratch.get(), event_.get(), stream_.get());
  }
}

}  // namespace foothill::test
