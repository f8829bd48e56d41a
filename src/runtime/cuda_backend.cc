#include <utility>
#include <vector>

#include "cuda/backend.h"
#include "runtime/trace.h"
#include "runtime/transfer.h"

namespace foothill::runtime {
namespace {

// The jobs that have been handed to the GPU, and not yet seen to finish.
class CudaQueue final : public JobQueue {
 public:
  explicit CudaQueue(std::optional<void*> borrowed) : stream_(borrowed) {}

  // Returns at once, unless a trace must time the job.
  void Launch(const Job& job, int64_t track) override {
    failed_job_ = job.name();
    in_flight_.push_back(job);
    Traced(track, job.name(), job.plan(), [&](KernelNames* used) {
      if (job.is_copy()) {
        stream_.Copy(job.plan(), job.addresses());
        if (used != nullptr) used->insert("copy engine");
      } else {
        stream_.Launch(job.plan(), job.addresses(), used);
      }
      // CUDA's own queue is no longer than this.
      constexpr size_t kMostInFlight = 1024;
      if (used != nullptr || in_flight_.size() >= kMostInFlight) Settle();
    });
  }

  void Settle() override {
    const std::vector<Job> jobs = std::exchange(in_flight_, {});
    failed_job_ = "queued work";
    const std::optional<cuda::Stream::Failure> failure = stream_.Finish();
    if (!failure) return;
    failed_job_ = jobs[failure->job].name();
    failure->data.Throw();
  }

  const char* failed_job() const override { return failed_job_; }

 private:
  cuda::Stream stream_;
  std::vector<Job> in_flight_;  // They keep their memory.
  const char* failed_job_ = "queued work";
};

class CudaBackend final : public Backend {
 public:
  constexpr CudaBackend() : Backend(true, false) {}

  int64_t MemoryBytes() const override { return cuda::MemoryBytes(); }
  std::shared_ptr<Byte> Allocate(int64_t bytes, bool pinned) const override {
    // CUDA promises half of our alignment.
    Byte* start = cuda::Allocate(bytes + kAllocationAlignment / 2, pinned);
    return {start + (-AddressOf(start) & (kAllocationAlignment - 1)),
            [=](Byte* /*aligned*/) { cuda::Release(start, pinned); }};
  }
  std::shared_ptr<void> Pin(void* memory, int64_t bytes, bool read_only) const override {
    return cuda::Pin(memory, bytes, read_only);
  }
  bool Forget(Byte* /*memory*/, int64_t /*bytes*/) const override { return false; }
  void CopyNow(void* to, const void* from, int64_t bytes) const override {
    const Job job = Transfer(to, from, {static_cast<size_t>(bytes)}).ToJob("", *this);
    cuda::Stream stream;
    stream.Copy(job.plan(), job.addresses());
    stream.Finish();
  }
  std::shared_ptr<JobQueue> MakeQueue(std::optional<void*> borrowed) const override {
    return std::make_shared<CudaQueue>(borrowed);
  }

 private:
  void ReserveScratch(Plan& plan) const override { cuda::Prepare(plan); }
};

constexpr CudaBackend kCudaBackend;

}  // namespace

const Backend& Backend::Cuda() { return kCudaBackend; }

}  // namespace foothill::runtime
