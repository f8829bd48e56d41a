// A block of threads on a GPU, as backends/cuda/kernels/kernel.h describes it.
#pragma once

#include "backends/cuda/kernels/words.h"

namespace foothill::cuda::calls {

class Block {
 public:
  template <class T>
  struct Owned {
    FH_DEVICE T& operator[](int /*thread*/) { return value; }
    T value;
  };

  FH_DEVICE Byte* shared() const {
    extern __shared__ Word128 memory[];
    return reinterpret_cast<Byte*>(memory);
  }

  template <class T>
  FH_DEVICE Owned<T> Own(T value) const {
    return {value};
  }

  FH_DEVICE void Each(auto work) const { work(thread()); }
  FH_DEVICE void Sync() const { __syncthreads(); }

  FH_DEVICE void Reduce(int team, auto give, auto take) const {
    auto total = give(thread());
    for (int distance = std::min(team, +kWarp) / 2; distance > 0; distance /= 2)
      total.Merge(Shuffled(total, [=](uint32_t word) { return __shfl_xor_sync(kAllLanes, word, distance); }));
    if (team > kWarp) total = MergeWarps(team, total).second;
    take(thread(), total);
  }

  FH_DEVICE void Scan(int team, auto give, auto take) const {
    using A = decltype(give(0));
    const int width = std::min(team, +kWarp);
    const int lane = thread() & (width - 1);
    const auto from_below = [=](const A& value, int distance) {
      const A moved =
          Shuffled(value, [=](uint32_t word) { return __shfl_up_sync(kAllLanes, word, distance, width); });
      return lane >= distance ? moved : A{};
    };
    A so_far = give(thread());
    for (int distance = 1; distance < width; distance *= 2) so_far.Merge(from_below(so_far, distance));
    A before = from_below(so_far, 1);
    A total = Shuffled(so_far, [=](uint32_t word) { return __shfl_sync(kAllLanes, word, width - 1, width); });
    if (team > kWarp) {
      const auto [earlier, all] = MergeWarps(team, total);
      before.Merge(earlier);
      total = all;
    }
    take(thread(), before, total);
  }

 private:
  static constexpr uint32_t kAllLanes = ~0U;

  FH_DEVICE int thread() const { return static_cast<int>(threadIdx.x); }

  template <class A>
  static FH_DEVICE A Shuffled(const A& value, auto shuffle) {
    auto words = std::bit_cast<std::array<uint32_t, sizeof(A) / 4>>(value);
    FH_UNROLL
    for (size_t i = 0; i < words.size(); ++i) words[i] = shuffle(words[i]);
    return std::bit_cast<A>(words);
  }

  static FH_DEVICE Word128* WarpTotals() {
    __shared__ Word128 totals[kMostThreads / kWarp];
    return totals;
  }

  // From the total of this warp, those of the team's warps before it, and of them all.
  template <class A>
  FH_DEVICE std::pair<A, A> MergeWarps(int team, const A& own) const {
    A* totals = reinterpret_cast<A*>(WarpTotals());
    const int warp = thread() / kWarp;
    const int warps = team / kWarp;
    int first = 0;
    while (first + warps <= warp) first += warps;
    if (thread() % kWarp == 0) totals[warp] = own;
    __syncthreads();
    A before;
    A all;
    for (int other = first; other < first + warps; ++other) {
      if (other == warp) before = all;
      all.Merge(totals[other]);
    }
    __syncthreads();
    return {before, all};
  }
};

}  // namespace foothill::cuda::calls
