// The CUDA back end: all that the rest of the library may use of this folder.
#pragma once

#include <memory>
#include <optional>

#include "plan/bad_data.h"
#include "plan/plan.h"

namespace foothill::cuda {

struct Status;

bool IsBuilt();
// Refuses a build or a machine that has no CUDA.
int64_t MemoryBytes();

Byte* Allocate(int64_t bytes, bool pinned);
void Release(Byte* memory, bool pinned) noexcept;
// Pins the caller's memory for as long as the result lasts.
std::shared_ptr<void> Pin(void* memory, int64_t bytes, bool read_only);

// What the plan needs in the workspace, behind its own bytes.
int64_t ScratchBytes(const Plan& plan);

// Makes a GPU the thread's current one, for a while.
class ScopedDevice {
 public:
  explicit ScopedDevice(int device);
  ScopedDevice(const ScopedDevice&) = delete;
  ScopedDevice& operator=(const ScopedDevice&) = delete;
  ~ScopedDevice();

 private:
  int outer_ = 0;
};

// A CUDA stream. One thread at a time may use it.
class Lane {
 public:
  // A new stream, or else another library's.
  explicit Lane(std::optional<void*> borrowed = std::nullopt);
  Lane(const Lane&) = delete;
  Lane& operator=(const Lane&) = delete;
  ~Lane();

  // Queues the plan's kernels as the next job.
  void Launch(const Plan& plan, Addresses addresses, KernelNames* used = nullptr);
  // The same for a plan of plain copies. The copy engine makes them, and so either side may be the host's.
  void Copy(const Plan& plan, Addresses addresses);

  struct Failure {
    int64_t job;  // Counted from 0 since the last Finish.
    BadData data;
  };
  // Waits for the jobs, and gives the first that met bad data. A fault of the GPU is thrown.
  std::optional<Failure> Finish();

 private:
  void* stream_;
  bool owned_;
  Status* status_ = nullptr;
  int64_t jobs_ = 0;
  bool checked_ = false;  // Whether one of those may have failed.
};

}  // namespace foothill::cuda
