#include "cpu/parallel.h"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include "core/settings.h"

namespace foothill::cpu {

int AvailableCores() { return tbb::info::default_concurrency(); }

void RunOnPool(int64_t count, int threads, const std::function<void(Span)>& body) {
  // One arena for all streams, so that they share the cap. It is never destroyed: work may outlive main.
  static auto* const arena = new tbb::task_arena(std::min(GetSettings().max_threads, AvailableCores()));
  // A few pieces for each thread let the punctual ones cover for one that wakes late.
  constexpr int64_t kPiecesPerThread = 8;
  const tbb::blocked_range<int64_t> all(0, count, std::max<int64_t>(count / (threads * kPiecesPerThread), 1));
  arena->execute([&] {
    tbb::parallel_for(all, [&](const auto& range) { body({range.begin(), range.end()}); });
  });
}

}  // namespace foothill::cpu
