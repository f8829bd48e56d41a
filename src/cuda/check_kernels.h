// The kernels for counts and indices, which find bad data with no trip to the host.
#pragma once

#include "cuda/indexing.h"
#include "plan/bad_data.h"

namespace foothill::cuda {

// One for each stream, in device memory. It starts as zeros.
struct Status {
  int64_t suspect;     // The first bad item of the check that is running, counted from the end. 0 for none.
  int64_t failed_job;  // The last job that has met bad data. Its later kernels do nothing.
  int64_t first_failed_job;
  BadData first_failure;
};

// Finds the items outside [0, most].
struct CheckValues {
  FH_DEVICE void operator()(int64_t i) const {
    const int64_t item = items[i];
    const bool bad = item < 0 || item > most;
    if (bad) AtomicMax(&status->suspect, count - i);
    if (copies != nullptr) copies[i] = bad ? 0 : item;
    if (winners != nullptr && !bad) winners[item] = 0;
  }

  int64_t count;
  Status* status;
  Integers items;
  int64_t most;
  uint64_t* copies;  // If not null, gets the items for a scan.
  int64_t* winners;  // If not null, is cleared where they point.
};

// One thread turns what CheckValues and the scan have found into a failure.
struct CheckTotal {
  FH_DEVICE void operator()(int64_t /*only*/) const {
    BadData failure{kind, size - status->suspect, 0, limit};
    if (status->suspect > 0) {
      failure.value = items[failure.position];
    } else if (sum != nullptr && *sum != static_cast<uint64_t>(limit)) {
      failure = {BadData::Kind::kSum, 0, static_cast<int64_t>(*sum), limit};
    } else {
      return;
    }
    status->suspect = 0;
    status->failed_job = job;
    if (status->first_failed_job != 0) return;
    status->first_failed_job = job;
    status->first_failure = failure;
  }

  int64_t count;
  Status* status;
  int64_t job;
  BadData::Kind kind;
  Integers items;
  int64_t size;
  int64_t limit;
  const uint64_t* sum;  // Null for indices.
};

// The operator of the scan. A sum that overflows stays at 2^63, which is negative as an int64.
struct SaturatingSum {
  FH_DEVICE uint64_t operator()(uint64_t a, uint64_t b) const {
    constexpr uint64_t kOverflow = uint64_t{1} << 63;
    return b >= kOverflow - a ? kOverflow : a + b;
  }
};

// An item is one element of the output, so the work is even however the counts lie.
struct ExpandRuns {
  FH_DEVICE void operator()(int64_t position) const {
    int64_t low = 0;
    for (int64_t high = runs - 1; low < high;) {
      const int64_t middle = (low + high) / 2;
      if (ends[middle] <= static_cast<uint64_t>(position)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    width == 4 ? StoreValue(static_cast<int32_t>(low), to + position * to_step)
               : StoreValue(low, to + position * to_step);
  }

  int64_t count;
  const uint64_t* ends;
  int64_t runs;
  Byte* to;
  int64_t to_step;
  int64_t width;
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
