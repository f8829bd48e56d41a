#pragma once

#include "backends/cuda/backend.h"
#include "backends/cuda/calls.h"
#include "core/error.h"

namespace foothill::cuda {

calls::Cuda& Calls();
// Refuses the call if CUDA has refused ours.
void Require(calls::Code code, const char* doing);

// Queues the kernels of one job, and lends them memory.
class Launcher {
 public:
  Launcher(Stream& stream, Addresses addresses, std::span<const Byte> constants)
      : stream_(stream), addresses_(addresses), constants_(constants) {}

  calls::Stream stream() const { return stream_.location_.stream; }
  std::shared_ptr<void>& cublas() const { return stream_.cublas_; }
  // The plan's, on the host.
  std::span<const Byte> constants() const { return constants_; }

  // An address that a kernel can use.
  Byte* operator[](Place place) const {
    if (place.slot == kConstantSlot) return ConstantsOnGpu() + place.offset;
    const auto slot = static_cast<size_t>(place.slot);
    return slot < addresses_.size() ? Resolve(addresses_, place)
                                    : borrowed_[slot - addresses_.size()].get() + place.offset;
  }

  // These two last until EndStep.
  View Temporary(DType dtype, const Shape& shape);
  template <class T>
  T* Scratch(int64_t count) {
    return reinterpret_cast<T*>((*this)[Temporary(DType::kU8, {count, sizeof(T)}).origin]);
  }
  void EndStep() { borrowed_.clear(); }

  // For a kernel that checks data. The job's later kernels do nothing if it fails.
  Guard Checking();
  // Waits for the GPU, if the job has had a check.
  bool HasFailed() const;

  template <class K>
  void Launch(const K& kernel) const {
    if (kernel.count > 0) Require(Calls().Launch(&kernel, guard(), stream()), "launch a kernel");
  }

  // Waits for the GPU.
  void CopyNow(void* to, const void* from, int64_t bytes) const;

 private:
  Guard guard() const;
  // They are uploaded at their first use, since most jobs have none or only fill with them.
  Byte* ConstantsOnGpu() const;

  Stream& stream_;
  Addresses addresses_;
  std::span<const Byte> constants_;
  mutable std::shared_ptr<Byte> constants_on_gpu_;
  std::vector<std::shared_ptr<Byte>> borrowed_;  // They have the slots after the job's.
};

}  // namespace foothill::cuda
