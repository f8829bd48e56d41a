// What the steps that copy words share.
#pragma once

#include "backends/cuda/launcher.h"
#include "core/integers.h"

namespace foothill::cuda {

// The alignment and the range of the addresses that a step touches.
class AddressRange {
 public:
  void Add(int64_t bytes) { bits_ |= bytes; }
  void Add(const void* address) { Add(reinterpret_cast<intptr_t>(address)); }
  void Add(const Loop& loop) {
    if (loop.count <= 1) return;
    Add(loop.from_step | loop.to_step);
    reach_ += static_cast<double>(loop.count) *
              static_cast<double>(std::max(std::abs(loop.from_step), std::abs(loop.to_step)));
  }
  void Add(const Loops& loops) {
    for (const Loop& loop : loops) Add(loop);
  }

  template <class... More>
  requires(sizeof...(More) > 1) void Add(const More&... more) { (Add(more), ...); }

  // The widest that every access is aligned for.
  int word() const { return static_cast<int>(bits_ & -bits_); }

  // Whether 32 bits hold every offset in words, and the number of each word of so many bytes.
  static bool FitsInt32(double words) { return words < INT32_MAX - kMiB; }
  bool FitsInt32(int64_t bytes, int64_t run) const {
    return FitsInt32(std::max(static_cast<double>(bytes), reach_ + static_cast<double>(run)) / word());
  }

  // Calls visit with a zero of the type that does.
  template <class Visit>
  void WithInt(int64_t bytes, int64_t run, Visit visit) const {
    if (FitsInt32(bytes, run)) {
      visit(int32_t{});
    } else {
      visit(int64_t{});
    }
  }

 private:
  int64_t bits_ = kMaxWidth;
  double reach_ = 0;
};

// `dense` is the output, if the words lie there side by side.
template <class Map>
void LaunchCopy(Launcher& launcher, CopyWords<Map>& kernel, int64_t words, Byte* dense) {
  using Int = typename Map::Int;
  const auto launch = [&](int64_t first, int64_t end, Byte* packed) {
    kernel.count = CeilDiv(end - first, kThreads * kernel.WordsPerThread(kernel.word, packed != nullptr));
    kernel.first = static_cast<Int>(first);
    kernel.last = static_cast<Int>(end - 1);
    kernel.packed = packed;
    launcher.Launch(kernel);
  };
  // Ragged ends take launches of their own.
  constexpr int64_t kLeastPacked = 4096;
  if (dense == nullptr || kernel.word == 16 || sizeof(Int) > 4 || words < kLeastPacked)
    return launch(0, words, nullptr);
  const int64_t head = (-reinterpret_cast<intptr_t>(dense) & 15) / kernel.word;
  const int64_t tail = words - (words - head) % (16 / kernel.word);
  launch(0, head, nullptr);
  launch(tail, words, nullptr);
  launch(head, tail, dense);
}

}  // namespace foothill::cuda
