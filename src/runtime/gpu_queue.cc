#include "runtime/gpu_queue.h"

#include <utility>

#include "runtime/trace.h"

namespace foothill::runtime {

void GpuQueue::Launch(const Job& job, int64_t track) {
  failed_job = job.name();
  in_flight_.push_back(job);
  Traced(track, job.name(), job.plan(), [&](KernelNames* used) {
    if (job.engine() == Job::Engine::kGpuCopies) {
      lane_.Copy(job.plan(), job.addresses());
      if (used != nullptr) used->insert("copy engine");
    } else {
      lane_.Launch(job.plan(), job.addresses(), used);
    }
    // CUDA's own queue is no longer than this.
    constexpr size_t kMostInFlight = 1024;
    if (used != nullptr || in_flight_.size() >= kMostInFlight) Settle();
  });
}

void GpuQueue::Settle() {
  const std::vector<Job> jobs = std::exchange(in_flight_, {});
  failed_job = "queued work";
  const std::optional<cuda::Lane::Failure> failure = lane_.Finish();
  if (!failure) return;
  failed_job = jobs[failure->job].name();
  failure->data.Throw();
}

void RunNow(const Job& job) {
  if (job.engine() == Job::Engine::kCpu) return job.Run(kHostTrack);
  GpuQueue queue;
  queue.Launch(job, kHostTrack);
  queue.Settle();
}

}  // namespace foothill::runtime
