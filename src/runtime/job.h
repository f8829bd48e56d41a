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
  // Whose memory the buffers are, which says how far each may reach in the allocation that it starts in.
  enum class Reach : uint8_t {
    kRequested,  // An operator's.
    kPadded,     // A copy's or a set's.
    kForeign,    // Another library's, on the host.
    kForeignGpu,
  };

  // Refuses a buffer that leaves its allocation. If `workspace` is too small, the job brings its own.
  Job(const char* name, std::shared_ptr<const Plan> plan, const Buffer& workspace,
      std::span<const Buffer> operands, Reach reach);

  const char* name() const { return name_; }
  const Plan& plan() const { return *plan_; }

  Addresses addresses() const { return addresses_; }
  bool needs_gpu() const { return needs_gpu_; }
  bool is_plain_copy() const { return is_plain_copy_; }
  // On the CPU. `track` is where the trace shows it.
  void Run(int64_t track) const;

 private:
  void Bind(const Buffer& buffer, Reach reach);
  void HoldMappings(const Buffer& buffer);

  const char* name_;
  bool needs_gpu_;
  bool is_plain_copy_;
  std::shared_ptr<const Plan> plan_;
  SmallVector<Byte*, 6> addresses_;
  SmallVector<std::shared_ptr<Allocation>, 4> allocations_;
};

}  // namespace foothill::runtime
