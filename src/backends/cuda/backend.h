// The CUDA back end: all that the rest of the library may use of this folder.
#pragma once

#include <memory>
#include <optional>

#include "plan/bad_data.h"
#include "plan/plan.h"

namespace foothill::cuda {

struct Status;

// A stream of CUDA's, on one of its devices.
struct Location {
  int gpu = 0;
  void* stream = nullptr;
};

bool IsBuilt();

// These are all of GPU 0. The first refuses a build or a machine that has no CUDA.
int64_t MemoryBytes();
int64_t FreeBytes();
Byte* Allocate(int64_t bytes, bool pinned);
void Release(Byte* memory, bool pinned) noexcept;
// Pins the caller's memory for as long as the result lasts.
std::shared_ptr<void> Pin(void* memory, int64_t bytes, bool read_only);
// Whoever allocated it.
bool IsDeviceMemory(const void* address);
// The calling thread's own stream, for work that it will wait for.
Location ThreadStream();

// Memory for the work that is queued on one stream while the result lasts. Neither end waits for the GPU.
std::shared_ptr<Byte> AllocateAsync(Location location, int64_t bytes);

// A point in a stream.
class Event {
 public:
  explicit Event(Location location);
  Event(const Event&) = delete;
  Event& operator=(const Event&) = delete;
  ~Event();

  // A fault of the GPU ends the wait, and is left for the stream to report.
  void AwaitOnHost() const noexcept;
  void AwaitOn(Location location) const;

 private:
  int gpu_;
  void* event_ = nullptr;
};

// One thread at a time may use it.
class Stream {
 public:
  // A new stream on GPU 0, or else somebody else's.
  explicit Stream(std::optional<Location> borrowed = std::nullopt);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream();

  Location location() const { return location_; }

  // Queues the kernels of a plan as the next job.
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
  friend class Launcher;

  // The first call after a failure, or of all, makes a clean one.
  Status* status();

  Location location_;
  bool owned_;
  std::shared_ptr<Byte> status_;
  std::shared_ptr<void> cublas_;
  int64_t jobs_ = 0;
  int64_t last_checked_job_ = 0;  // The last of those that may have failed.
};

}  // namespace foothill::cuda
