// A plan with its addresses. Operators, copies and sets all reach a stream in this one form.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/name.h"
#include "runtime/memory.h"

namespace foothill::runtime {

// The memory behind one slot of a plan.
struct Buffer {
  Byte* data() const { return memory->data; }
  Span Used() const { return bounds + AddressOf(data()); }

  Name name;
  const Binding* memory;  // It may change between the launches of an executor.
  Span bounds;            // As offsets from the data. Empty for a buffer that is not used.
  bool written = false;
};

// The workspace that `plan` needs at these addresses, which is more if an input overlaps an output.
int64_t WorkspaceNeeded(const Plan& plan, std::span<const Buffer> operands);

class Job {
 public:
  // How far a buffer may reach in the allocation that it starts in.
  enum class Reach : uint8_t {
    kRequested,  // For an operator.
    kPadded,     // For a copy or a set.
    kUnchecked,  // For another library's memory.
  };
  enum class Engine : uint8_t { kCpu, kGpuKernels, kGpuCopies };

  // Refuses a buffer that leaves its allocation. If `workspace` is too small, the job brings its own.
  Job(const char* name, std::shared_ptr<const Plan> plan, const Buffer& workspace,
      std::span<const Buffer> operands, Reach reach, Engine engine);

  const char* name() const { return name_; }
  const Plan& plan() const { return *plan_; }

  Addresses addresses() const { return addresses_; }
  Engine engine() const { return engine_; }
  // On the CPU. `track` is where the trace shows it.
  void Run(int64_t track) const;

 private:
  void Bind(const Buffer& buffer, Reach reach);
  void HoldMappings(const Buffer& buffer);

  const char* name_;
  Engine engine_;
  std::shared_ptr<const Plan> plan_;
  SmallVector<Byte*, 6> addresses_;
  SmallVector<std::shared_ptr<Allocation>, 4> allocations_;
};

}  // namespace foothill::runtime
