// Threads that share streams and make calls at random, each checking its own results.
#pragma once

#include <atomic>
#include <mutex>
#include <random>
#include <vector>

#include "load/client.h"

namespace foothill::test {

// Streams of one context, which any thread may use or replace. One is destroyed, with whatever is queued on
// it, when its last user lets go.
class StreamPool {
 public:
  explicit StreamPool(size_t count);

  std::shared_ptr<void> Pick(size_t any);
  void Replace(size_t any);

  const Event common = NewEvent();  // Everyone records it and waits for it.

 private:
  std::mutex mutex_;
  std::vector<std::shared_ptr<void>> streams_;
};

// Changes a row of numbers in many ways, moving from stream to stream, and does the same on the host. So any
// step that is lost, repeated or out of order shows in the end.
class Worker {
 public:
  Worker(StreamPool& pool, unsigned seed, int64_t length);

  void Step();
  // Waits for the row, and compares it.
  bool IsRight();

 private:
  void Hop();
  void HopByValue();
  void Roll();
  void Negate();
  void PassThroughOwnMemory();
  void FlipThroughATemporary();
  void Capture();
  void Replay();
  void ReverseInAHostFunction();
  void Disturb();
  void Tune();

  StreamPool& pool_;
  std::mt19937 random_;
  const int64_t length_;
  const size_t bytes_ = length_ * sizeof(int32_t);
  std::vector<int32_t> expected_;
  const Block row_ = NewBlock(bytes_);
  const Block spare_ = NewBlock(bytes_);
  const Block junk_ = NewBlock(bytes_);
  const Event event_ = NewEvent();
  const Block word_ = NewBlock(sizeof(uint64_t));
  uint64_t hops_ = 0;
  Graph graph_;
  std::shared_ptr<void> stream_;
};

}  // namespace foothill::test
