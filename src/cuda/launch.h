// How the items of a kernel are dealt to blocks and threads.
#pragma once

#include <variant>
#include "cuda/check_kernels.h"
#include "cuda/copy_kernels.h"

namespace foothill::cuda {

inline constexpr int kThreads = 256;

// A pointer to any kernel.
using Kernel =
    std::variant<const CopyWords<MoveMap<int32_t>>*, const CopyWords<MoveMap<int64_t>>*,
                 const CopyWords<PadMap<int32_t>>*, const CopyWords<PadMap<int64_t>>*,
                 const CopyWords<GatherMap<int32_t>>*, const CopyWords<GatherMap<int64_t>>*,
                 const CopyWords<JoinMap<kFewStrips>>*, const CopyWords<JoinMap<kManyStrips>>*,
                 const Transpose<SpacedLines>*, const Transpose<ListedLines>*, const ConvertElements*,
                 const CheckValues*, const CheckTotal*, const ExpandRuns*, const FindLastDuplicate*>;

template <class K>
concept IsTiled = requires {
  typename K::Shared;
};
template <class K>
concept IsBatched = requires {
  K::kItems;
};

// A round is what a block does at a time. Block b does rounds b, b + blocks and so on, so any grid will do.
template <class K>
FH_DEVICE int64_t Rounds(const K& kernel) {
  int64_t items = IsTiled<K> ? 1 : kThreads;
  if constexpr (IsBatched<K>) items *= K::kItems;
  return (kernel.count + items - 1) / items;
}

// One thread's part of a round, for a kernel that has no tiles.
template <class K>
FH_DEVICE void RunRound(const K& kernel, int64_t round, int thread) {
  if constexpr (IsBatched<K>) {
    kernel(round * kThreads * K::kItems + thread, kThreads);
  } else if (round * kThreads + thread < kernel.count) {
    kernel(round * kThreads + thread);
  }
}

// Keeps a kernel from running once its job has met bad data.
struct Guard {
  FH_DEVICE bool Stops() const { return status != nullptr && status->failed_job == job; }

  const Status* status;  // Null if the job has had no check so far.
  int64_t job;
};

}  // namespace foothill::cuda
