// What a Gather needs before it copies.
#pragma once

#include "backends/cuda/kernels/status.h"
#include "backends/cuda/kernels/words.h"

namespace foothill::cuda {

struct CheckIndices {
  FH_DEVICE void operator()(int64_t pick) const {
    const int64_t index = indices[pick];
    if (index < 0 || index >= extent) return guard.Suspect(pick, count);
    if (winners != nullptr) winners[index] = 0;
  }

  int64_t count;
  Guard guard;
  Integers indices;
  int64_t extent;
  int64_t* winners;  // If not null, it is cleared where the indices point.
};

// One thread reports the first that CheckIndices has found.
struct ReportIndex {
  FH_DEVICE void operator()(int64_t /*only*/) const {
    const int64_t pick = check.guard.TakeSuspect(check.count);
    if (pick < check.count)
      check.guard.Fail({BadData::Kind::kIndex, pick, check.indices[pick], check.extent});
  }

  int64_t count;
  CheckIndices check;
};

struct FindLastDuplicate {
  FH_DEVICE void operator()(int64_t pick) const {
    if (const int64_t index = indices[pick]; 0 <= index && index < extent) AtomicMax(&winners[index], pick);
  }

  int64_t count;
  Integers indices;
  int64_t extent;
  int64_t* winners;
};

}  // namespace foothill::cuda
