#include <atomic>
#include "cpu/steps.h"
#include "cpu/tiles.h"
#include "plan/bad_data.h"

namespace foothill::cpu {
namespace {

class Gatherer {
 public:
  Gatherer(const Gather& gather, Addresses addresses)
      : gather_(gather),
        addresses_(addresses),
        indices_{Resolve(addresses, gather.indices), gather.picks.count, gather.index_step,
                 gather.index_width} {
    for (const Loop& loop : gather.loops)
      (loop.to_step > std::abs(gather.picks.to_step) && gather.picks.count > 1 ? outer_ : inner_)
          .push_back(loop);
  }

  void Run() const {
    CheckIndices();
    const int64_t slice_bytes = Iterations(inner_) * gather_.run;
    if (slice_bytes >= kMiB || indices_.size == 1) return MoveEachSlice();

    const int64_t bytes = Iterations(outer_) * indices_.size * slice_bytes;
    Traffic traffic(bytes, bytes);
    traffic.work = std::max(bytes, bytes / gather_.run * kScalarCost);
    traffic.streams &= inner_.empty();
    // Equal indices must stay on one thread, in their order.
    const bool in_order = gather_.scatters && !Ascend();
    if (in_order && slice_bytes >= kLongRun) return ScatterByOwner(traffic);
    const Grid tile = in_order ? Grid{CeilDiv(kTileBytes, indices_.size * slice_bytes), indices_.size}
                               : TileOf(indices_.size, slice_bytes);
    ForEachTile(
        {Iterations(outer_), indices_.size}, tile, traffic, [&](Span rows, Span picks, Outlet& outlet) {
          ForEachRow(
              rows, [&](const Byte* from, Byte* to) { CopyPicks(from, to, picks, traffic.streams, outlet); });
        });
  }

 private:
  void CheckIndices() const {
    std::atomic<bool> good = true;
    ParallelFor(indices_.size, indices_.size * indices_.width, [&](Span part) {
      if (!AllBelow(indices_.Part(part.begin, part.end), gather_.extent)) good = false;
    });
    for (int64_t i = 0; !good && i < indices_.size; ++i) {
      if (indices_[i] < 0 || indices_[i] >= gather_.extent)
        BadData{BadData::Kind::kIndex, i, indices_[i], gather_.extent}.Throw();
    }
  }

  bool Ascend() const {
    int64_t i = 1;
    while (i < indices_.size && indices_[i - 1] < indices_[i]) ++i;
    return i == indices_.size;
  }

  int64_t Index(int64_t pick) const { return std::clamp<int64_t>(indices_[pick], 0, gather_.extent - 1); }
  int64_t FromOffset(int64_t pick) const {
    return (gather_.scatters ? pick : Index(pick)) * gather_.picks.from_step;
  }
  int64_t ToOffset(int64_t pick) const {
    return (gather_.scatters ? Index(pick) : pick) * gather_.picks.to_step;
  }

  void MoveEachSlice() const {
    for (int64_t pick = 0; pick < indices_.size; ++pick)
      RunStep(
          Move{{gather_.from + FromOffset(pick), gather_.to + ToOffset(pick), gather_.loops}, gather_.run},
          addresses_);
  }

  template <class Visit>
  void ForEachRow(Span rows, Visit visit) const {
    ForEachSweep(outer_, rows, Resolve(addresses_, gather_.from), Resolve(addresses_, gather_.to),
                 [&](const Byte* from, Byte* to, const Loop& sweep) {
                   for (int64_t r = 0; r < sweep.count; ++r)
                     visit(from + r * sweep.from_step, to + r * sweep.to_step);
                 });
  }

  void CopySlice(const Byte* from, Byte* to, int64_t pick, const Outlet& outlet) const {
    if (inner_.empty())
      return outlet.Copy(from + FromOffset(pick), to + ToOffset(pick), {1, 0, 0}, gather_.run);
    CopyNest(inner_, gather_.run, from + FromOffset(pick), to + ToOffset(pick));
  }

  void CopyPicks(const Byte* from, Byte* to, Span picks, bool streams, Outlet& outlet) const {
    const Integers some = indices_.Part(picks.begin, picks.end);
    const auto [count, from_step, to_step] = gather_.picks;
    if (!inner_.empty() || (streams && gather_.run >= kLongRun)) {
      for (int64_t pick = picks.begin; pick < picks.end; ++pick) CopySlice(from, to, pick, outlet);
    } else if (gather_.scatters) {
      GatherRuns(from + picks.begin * from_step, to, gather_, some, to_step);
    } else {
      outlet.Write(to + picks.begin * to_step, to_step, picks.size(), gather_.run,
                   [&](Byte* target, int64_t step) { GatherRuns(from, target, gather_, some, step); });
    }
  }

  // Each task reads all the indices, and takes those that hash to it.
  void ScatterByOwner(const Traffic& traffic) const {
    const int64_t rows = Iterations(outer_);
    const int64_t owners = rows >= 4 * int64_t{Threads()} ? 1 : Threads();
    ForEachTile({rows, owners}, {1, 1}, traffic, [&](Span row, Span owner, Outlet& outlet) {
      ForEachRow(row, [&](const Byte* from, Byte* to) {
        constexpr uint32_t kGoldenRatio = 0x9E3779B9;
        for (int64_t pick = 0; pick < indices_.size; ++pick) {
          const uint32_t hash = static_cast<uint32_t>(Index(pick)) * kGoldenRatio;
          if ((hash * owners) >> 32 == owner.begin) CopySlice(from, to, pick, outlet);
        }
      });
    });
  }

  const Gather& gather_;
  Addresses addresses_;
  Integers indices_;
  Loops outer_;  // Around the picks.
  Loops inner_;
};

}  // namespace

const char* RunStep(const Gather& gather, Addresses addresses) {
  Gatherer(gather, addresses).Run();
  return "gather";
}

}  // namespace foothill::cpu
