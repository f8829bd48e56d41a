#include "cuda/backend.h"

#include <utility>

#include "cuda/drivers.h"
#include "plan/workspace.h"

namespace foothill::cuda {
namespace {

struct Machine {
  int multiprocessors = 0;
  size_t memory_bytes = 0;
};

const Machine& TheMachine() {
  static const Machine machine = [] {
    FH_CHECK(calls::IsBuilt(), ACL_ERROR_INVALID_PARAM,
             "FOOTHILL_BACKEND is \"cuda\" but this build has no CUDA; configure it with -DFOOTHILL_CUDA=ON");
    Machine found;
    const calls::Code code = calls::Measure(&found.multiprocessors, &found.memory_bytes);
    FH_CHECK(code == 0, ACL_ERROR_RT_NO_DEVICE,
             "FOOTHILL_BACKEND is \"cuda\" but CUDA has no GPU to offer: {}", calls::ErrorText(code));
    return found;
  }();
  return machine;
}

}  // namespace

void Require(calls::Code code, const char* doing) {
  FH_CHECK(code == 0,
           code == calls::kOutOfMemory ? ACL_ERROR_RT_MEMORY_ALLOCATION : ACL_ERROR_RT_DRV_INTERNAL_ERROR,
           "CUDA could not {}: {} (error {})", doing, calls::ErrorText(code), code);
}

int MostBlocks() { return 32 * TheMachine().multiprocessors; }

bool IsBuilt() { return calls::IsBuilt(); }

int64_t MemoryBytes() { return static_cast<int64_t>(TheMachine().memory_bytes); }

Byte* Allocate(int64_t bytes, bool pinned) {
  void* memory = nullptr;
  Require(calls::Allocate(&memory, bytes, pinned), "allocate memory");
  return static_cast<Byte*>(memory);
}

// A destructor has nobody to tell. A failure here is a fault of the GPU, which the next call reports too.
void Release(Byte* memory, bool pinned) noexcept { calls::Free(memory, pinned); }

std::shared_ptr<void> Pin(void* memory, int64_t bytes, bool read_only) {
  Require(calls::Register(memory, bytes, read_only), "pin memory");
  return {memory, calls::Unregister};
}

void Prepare(Plan& plan) {
  const auto prepare = [&]<class Kind>(Kind& step) {
    FH_REQUIRE((std::invocable<Drivers, Kind>),
               "Foothill's CUDA back end has no kernel for a {} step; use FOOTHILL_BACKEND=cpu", Kind::kName);
    if constexpr (requires { step.scratch; }) {
      const int64_t bytes = Drivers::ScratchBytes(step);
      if (bytes > 0) step.scratch = {Reserve(plan, bytes), bytes};
    }
  };
  for (Step& step : plan.steps) std::visit(prepare, step);
}

ScopedDevice::ScopedDevice(int device) {
  Require(calls::GetDevice(&outer_), "tell the current GPU");
  Require(calls::SetDevice(device), "select a GPU");
}

ScopedDevice::~ScopedDevice() { calls::SetDevice(outer_); }

Stream::Stream(std::optional<void*> borrowed) : stream_(borrowed.value_or(nullptr)), owned_(!borrowed) {
  if (owned_) Require(calls::CreateStream(&stream_), "create a stream");
}

Stream::~Stream() {
  if (status_ != nullptr) Release(reinterpret_cast<Byte*>(status_), false);
  if (owned_) calls::DestroyStream(stream_);
}

void Stream::Launch(const Plan& plan, Addresses addresses, KernelNames* used) {
  ++jobs_;
  if (!checked_ && plan.CanFail()) {
    if (status_ == nullptr) status_ = reinterpret_cast<Status*>(Allocate(sizeof(Status), false));
    Require(calls::Clear(status_, sizeof(Status), stream_), "clear a status");
    checked_ = true;
  }
  Drivers drivers(addresses, stream_, status_, jobs_);
  const auto launch = [&]<class Kind>(const Kind& step) {
    if constexpr (std::invocable<Drivers, Kind>) {
      const char* kernel = drivers(step);
      if (used != nullptr) used->insert(kernel);
    }
  };
  for (const Step& step : plan.steps) std::visit(launch, step);
}

void Stream::Copy(const Plan& plan, Addresses addresses) {
  ++jobs_;
  for (const Step& step : plan.steps) {
    const Move& move = std::get<Move>(step);
    Require(calls::Copy(Resolve(addresses, move.to), Resolve(addresses, move.from), move.run,
                        move.loops.empty() ? Loop{1, 0, 0} : move.loops[0], stream_),
            "copy");
  }
}

std::optional<Stream::Failure> Stream::Finish() {
  jobs_ = 0;
  Status status{};
  const bool checked = std::exchange(checked_, false);
  Require(calls::Synchronize(stream_), "finish the work");
  if (!checked) return std::nullopt;
  Require(calls::Copy(&status, status_, sizeof(Status), {1, 0, 0}, stream_), "read a status");
  Require(calls::Synchronize(stream_), "read a status");
  if (status.first_failed_job == 0) return std::nullopt;
  return Failure{status.first_failed_job - 1, status.first_failure};
}

}  // namespace foothill::cuda
