#include "cpu/tuning.h"

#include <hwy/targets.h>
#include <unistd.h>

#include <atomic>

#include "core/integers.h"
#include "core/settings.h"
#include "cpu/parallel.h"

namespace foothill::cpu {
namespace {

constexpr int64_t kPortableTargets = HWY_EMU128 | HWY_SCALAR;

Simd LevelOf(int64_t target) {
  if ((target & kPortableTargets) != 0) return Simd::kPortable;
  if (target < HWY_AVX2) return Simd::kAvx512;
  return target == HWY_AVX2 ? Simd::kAvx2 : Simd::k128Bit;
}

// A server reports the cache of its whole socket, of which one job can count on little.
int64_t UsableCacheBytes() {
  constexpr int64_t kMost = 32 * kMiB;
  const int64_t reported = sysconf(_SC_LEVEL3_CACHE_SIZE);
  return reported > 0 ? std::min(reported, kMost) : kMost;
}

Tuning Detect() {
  const Settings& settings = GetSettings();
  const std::vector<int64_t> targets = AvailableTargets();
  return {.target = *std::ranges::find_if(targets, [&](int64_t t) { return LevelOf(t) <= settings.simd; }),
          .threads = PoolSize(),
          .parallel_bytes = 192 * kKiB,
          .streaming_bytes = UsableCacheBytes()};
}

}  // namespace

Tuning& CurrentTuning() {
  static Tuning tuning = Detect();
  return tuning;
}

int Threads() { return std::atomic_ref(CurrentTuning().threads).load(std::memory_order_relaxed); }

void SetThreads(int count) { std::atomic_ref(CurrentTuning().threads).store(std::min(count, PoolSize())); }

std::vector<int64_t> AvailableTargets() {
  std::vector<int64_t> targets;
  for (int64_t rest = (hwy::SupportedTargets() | kPortableTargets) & HWY_TARGETS; rest != 0;
       rest &= rest - 1) {
    targets.push_back(rest & -rest);
  }
  return targets;
}

}  // namespace foothill::cpu
