// How kernels report bad counts and indices, with no trip to the host.
#pragma once

#include "backends/cuda/kernels/kernel.h"
#include "plan/bad_data.h"

namespace foothill::cuda {

// One for each stream, in device memory. It starts as zeros, and jobs are counted from 1.
struct Status {
  int64_t suspect;     // The first bad item of the check that is running, counted from the end. 0 for none.
  int64_t failed_job;  // The last job that has met bad data. Its later kernels do nothing.
  int64_t first_failed_job;
  BadData first_failure;
};

// A job's hold on the status.
struct Guard {
  FH_DEVICE bool Stops() const { return status != nullptr && status->failed_job == job; }

  // Of several threads that fail, one is heard.
  FH_DEVICE void Fail(const BadData& failure) const {
    if (AtomicMax(&status->failed_job, job) != 0) return;
    status->first_failed_job = job;
    status->first_failure = failure;
  }

  FH_DEVICE void Suspect(int64_t item, int64_t count) const { AtomicMax(&status->suspect, count - item); }

  // The first item that has been suspected, or else `count`.
  FH_DEVICE int64_t TakeSuspect(int64_t count) const {
    const int64_t item = count - status->suspect;
    status->suspect = 0;
    return item;
  }

  Status* status;  // Null if the job has had no check so far.
  int64_t job;
};

}  // namespace foothill::cuda
