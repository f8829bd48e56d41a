#include "backends/cpu/backend.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <new>

#include "backends/cpu/steps.h"
#include "backends/cpu/tuning.h"
#include "core/integers.h"

namespace foothill::cpu {
namespace {

constexpr std::align_val_t kAlignment{kAllocationAlignment};
constexpr int64_t kHugePage = 2 * kMiB;

// Huge pages spare a strided kernel most of its TLB misses.
Byte* MapHugePages(int64_t bytes) {
  void* mapped = mmap(nullptr, bytes + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  const int64_t lead = -reinterpret_cast<intptr_t>(mapped) & (kHugePage - 1);
  Byte* start = static_cast<Byte*>(mapped) + lead;
  if (lead > 0) munmap(mapped, lead);
  munmap(start + bytes, kHugePage - lead);
  madvise(start, bytes, MADV_HUGEPAGE);
  return start;
}

int64_t WholePages(int64_t bytes) { return RoundUp(bytes, sysconf(_SC_PAGESIZE)); }

inline void RunSteps(const Plan& plan, Addresses addresses, Stores stores, KernelNames* used) {
  for (const Step& step : plan.steps) {
    const char* kernel = std::visit([&](const auto& s) { return RunStep(s, addresses, stores); }, step);
    if (used != nullptr) used->insert(kernel);
  }
}

}  // namespace

void Run(const Plan& plan, Addresses addresses, KernelNames* used) {
  if (plan.written_bytes <= CurrentTuning().cache_bytes / 4)
    return RunSteps(plan, addresses, Stores::kCached, used);
  StoreTrial trial(plan);
  RunSteps(plan, addresses, trial.stores(), used);
  trial.Finish();
}

Byte* Allocate(int64_t bytes) {
  if (bytes >= kHugePage) return MapHugePages(WholePages(bytes));
  return static_cast<Byte*>(operator new(bytes, kAlignment, std::nothrow));
}

void Release(Byte* memory, int64_t bytes) {
  if (bytes >= kHugePage) {
    munmap(memory, WholePages(bytes));
  } else {
    operator delete(memory, kAlignment);
  }
}

bool Forget(Byte* memory, int64_t bytes) {
  return bytes >= kHugePage && madvise(memory, WholePages(bytes), MADV_DONTNEED) == 0;
}

int64_t MemoryBytes() { return sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE); }

}  // namespace foothill::cpu
