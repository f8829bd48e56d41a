#include "backends/cuda/launcher.h"

#include "core/integers.h"

namespace foothill::cuda {

View Launcher::Temporary(DType dtype, const Shape& shape) {
  const Place place{static_cast<int>(addresses_.size() + borrowed_.size()), 0};
  borrowed_.push_back(
      AllocateAsync(stream_.location_, CheckedMul(Size(shape), Width(dtype), "a step's memory")));
  return View::Dense(place, dtype, shape);
}

Guard Launcher::Checking() {
  Status* status = stream_.status();
  return {status, stream_.last_checked_job_ = stream_.jobs_};
}

Guard Launcher::guard() const {
  return {stream_.last_checked_job_ == stream_.jobs_ ? stream_.status() : nullptr, stream_.jobs_};
}

Byte* Launcher::ConstantsOnGpu() const {
  if (!constants_on_gpu_) {
    constants_on_gpu_ = AllocateAsync(stream_.location_, std::ssize(constants_));
    // CUDA has read pageable memory by the time it returns, so the plan need not outlast the copy.
    Require(Calls().Copy(constants_on_gpu_.get(), constants_.data(), constants_.size(), {1, 0, 0}, stream()),
            "copy constants");
  }
  return constants_on_gpu_.get();
}

bool Launcher::HasFailed() const {
  Status found{};
  if (guard().status != nullptr) CopyNow(&found, guard().status, sizeof(found));
  return found.failed_job == stream_.jobs_;
}

void Launcher::CopyNow(void* to, const void* from, int64_t bytes) const {
  Require(Calls().Copy(to, from, bytes, {1, 0, 0}, stream()), "copy");
  Require(Calls().Synchronize(stream()), "copy");
}

}  // namespace foothill::cuda
