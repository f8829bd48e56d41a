// A block of threads on the host, as backends/cuda/kernels/kernel.h describes it. Threads run backwards,
// since a kernel may count on no order.
#pragma once

#include <cassert>
#include <vector>

#include "backends/cuda/kernels/words.h"

namespace foothill::test {

class HostBlock {
 public:
  explicit HostBlock(cuda::BlockShape shape)
      : threads_(shape.threads), shared_((shape.shared_bytes + 15) / 16, {{0xAB, 0xCD}}) {
    assert(threads_ % cuda::kWarp == 0 && threads_ <= cuda::kMostThreads &&
           shape.shared_bytes <= cuda::kMostSharedBytes);
  }

  Byte* shared() { return reinterpret_cast<Byte*>(shared_.data()); }

  template <class T>
  std::vector<T> Own(T value) const {
    return std::vector<T>(threads_, value);
  }

  void Each(auto work) const {
    for (int thread = threads_; thread-- > 0;) work(thread);
  }
  void Sync() const {}

  void Reduce(int team, auto give, auto take) const {
    Scan(team, give, [&](int thread, const auto& /*before*/, const auto& total) { take(thread, total); });
  }

  void Scan(int team, auto give, auto take) const {
    assert(threads_ % team == 0 && (team % cuda::kWarp == 0 || cuda::kWarp % team == 0));
    std::vector<decltype(give(0))> before(team + 1);
    for (int first = 0; first < threads_; first += team) {
      for (int member = 0; member < team; ++member)
        (before[member + 1] = before[member]).Merge(give(first + member));
      for (int member = team; member-- > 0;) take(first + member, before[member], before[team]);
    }
  }

 private:
  int threads_;
  std::vector<cuda::Word128> shared_;
};

}  // namespace foothill::test
