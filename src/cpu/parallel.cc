#include "cpu/parallel.h"

#include <hwy/base.h>
#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <pthread.h>

#include <atomic>
#include <thread>
#include <vector>

#include "core/integers.h"
#include "core/settings.h"

namespace foothill::cpu {

namespace {

// A forked child has none of the pool's threads, and may have its locks as they held them.
bool is_forked = false;

// One arena for all streams, so that they share the cap. It is never destroyed: work may outlive main.
[[maybe_unused]] tbb::task_arena& Arena() {
  static auto* const arena = [] {
    pthread_atfork(nullptr, nullptr, [] { is_forked = true; });
    return new tbb::task_arena(PoolSize());
  }();
  return *arena;
}

}  // namespace

int PoolSize() { return std::min(GetSettings().max_threads, tbb::info::default_concurrency()); }

void RunOnPool(int64_t count, int threads, const std::function<void(Span)>& body) {
  if (is_forked) return body({0, count});

  // A thread starts on the same share each time, so that it finds the data of the last step in its own cache.
  // Then it helps with the others, whose threads may wake late.
  struct alignas(128) Share {
    std::atomic<int64_t> taken = 0;
  };
  constexpr int64_t kPiecesPerShare = 8;
  std::vector<Share> shares(threads);
  const int64_t piece = CeilDiv(count, threads * kPiecesPerShare);
  const auto work = [&](int first) {
    for (int i = first; i < first + threads; ++i) {
      const int64_t share = i % threads;
      const int64_t end = count * (share + 1) / threads;
      for (int64_t at = 0; (at = count * share / threads + shares[share].taken.fetch_add(piece)) < end;)
        body({at, std::min(at + piece, end)});
    }
  };
  if constexpr (HWY_IS_TSAN) {
    // ThreadSanitizer cannot see how an installed oneTBB orders its tasks, and would call each a race.
    std::vector<std::jthread> helpers;
    for (int i = 1; i < threads; ++i) helpers.emplace_back(work, i);
    work(0);
  } else {
    Arena().execute([&] { tbb::parallel_for(0, threads, work, tbb::static_partitioner()); });
  }
}

}  // namespace foothill::cpu
