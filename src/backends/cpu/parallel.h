// The only interface to the thread pool.
#pragma once

#include <cstdint>
#include <functional>

#include "backends/cpu/tuning.h"
#include "core/region.h"

namespace foothill::cpu {

// The cores that this process may use, up to FOOTHILL_NUM_THREADS.
int PoolSize();

void RunOnPool(int64_t count, int threads, const std::function<void(Span)>& body);

// Calls `body` on ranges that cover [0, count). `work` is the cost of them all, in
// bytes copied.
template <class Body>
void ParallelFor(int64_t count, int64_t work, Body body) {
  const Tuning& tuning = CurrentTuning();
  const int threads = Threads();
  if (count == 1 || work < tuning.parallel_bytes || threads == 1) {
    body(Span{0, count});
  } else {
    // A thread that gets too little costs more to wake than it saves.
    const int64_t worthwhile = 2 * work / std::max<int64_t>(tuning.parallel_bytes, 1);
    RunOnPool(count, static_cast<int>(std::clamp<int64_t>(worthwhile, 2, threads)), std::ref(body));
  }
}

}  // namespace foothill::cpu
