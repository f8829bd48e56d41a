#pragma once

#include <vector>
#include "cuda/backend.h"
#include "runtime/job.h"

namespace foothill::runtime {

// The jobs that a stream has handed to the GPU, and has not yet seen finish. One thread at a time may use it.
class GpuQueue {
 public:
  explicit GpuQueue(std::optional<void*> borrowed_stream = std::nullopt) : lane_(borrowed_stream) {}

  // Returns at once, unless a trace must time the job.
  void Launch(const Job& job, int64_t track);
  // Waits for the jobs. If one has met bad data, sets `failed_job` to its name and throws.
  void Settle();

  const char* failed_job = "queued work";

 private:
  cuda::Lane lane_;
  std::vector<Job> in_flight_;  // They keep their memory.
};

// On whichever back end, and by the time this returns.
void RunNow(const Job& job);

}  // namespace foothill::runtime
