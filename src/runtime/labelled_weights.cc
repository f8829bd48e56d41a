#include "runtime/labelled_weights.h"

#include "runtime/immortal.h"

namespace foothill::runtime {

LabelledWeights& LabelledWeights::Get() { return Immortal<LabelledWeights>(); }

void LabelledWeights::Admit(std::span<const Buffer> operands, bool is_copy) {
  const std::lock_guard lock(mutex_);
  for (const Buffer& read : operands) {
    if (is_copy || read.written || read.bounds.size() == 0) continue;
    const Span used = read.Used();
    const auto next = begins_.upper_bound(used.begin);
    const Span weights = next == begins_.end() ? Span() : Span{next->second, next->first};
    FH_IMPLEMENTED(!read.is_fractal || (weights.begin <= used.begin && used.end <= weights.end),
                   "the real layout of FRACTAL_NZ: {} has that format, but its bytes are not ones that "
                   "aclnnTransMatmulWeight has left there",
                   read.name);
    // Memory that is not ours may have been freed or written without our knowing.
    const bool is_ours = !read.memory->allocation.expired();
    FH_IMPLEMENTED(
        read.is_fractal || !is_ours || !used.Meets(weights),
        "the real layout of FRACTAL_NZ: {} has bytes that aclnnTransMatmulWeight has left, which only "
        "a matmul can read, and in that format",
        read.name);
  }
  for (const Buffer& output : operands) {
    if (output.written) ForgetLocked(output.Used());
    if (!output.written || !output.is_fractal) continue;
    begins_[output.Used().end] = output.Used().begin;
    exist_.store(true, std::memory_order_relaxed);
  }
}

void LabelledWeights::Forget(Span addresses) {
  const std::lock_guard lock(mutex_);
  ForgetLocked(addresses);
}

void LabelledWeights::ForgetLocked(Span addresses) {
  auto next = begins_.upper_bound(addresses.begin);
  while (next != begins_.end() && addresses.Meets({next->second, next->first})) next = begins_.erase(next);
}

}  // namespace foothill::runtime
