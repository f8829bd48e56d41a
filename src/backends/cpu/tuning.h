// What the back end knows of this machine. No value here can change a result, which the tests show by
// varying each of them.
#pragma once

#include <cstdint>
#include <vector>

namespace foothill::cpu {

struct Tuning {
  int64_t target;          // The Highway target that kernels run on.
  int threads;             // The most that one step may use.
  int64_t parallel_bytes;  // A step with less work stays on the calling thread.
  int64_t cache_bytes;     // Of the last level. See store_choice.h.
};

// Change it only while no work is running.
Tuning& CurrentTuning();

// These two may be called while work is running. No count goes past the cores, or FOOTHILL_NUM_THREADS.
int Threads();
void SetThreads(int count);

// The targets that this build has and this CPU runs, best first.
std::vector<int64_t> AvailableTargets();

}  // namespace foothill::cpu
