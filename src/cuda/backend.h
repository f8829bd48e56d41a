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

// Refuses a step that has no kernel, and reserves the scratch of the others.
void Prepare(Plan& plan);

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
class Stream {
 public:
  // A new stream, or else another library's.
  explicit Stream(std::optional<void*> borrowed = std::nullopt);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream();

  // Queues the kernels of a prepared plan as the next job.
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
