// Runs and Gather, which check their counts or indices before they write.
#include "backends/cuda/address_range.h"
#include "backends/cuda/steps.h"

namespace foothill::cuda {

const char* RunStep(const Runs& runs, Launcher& launcher) {
  // With more counts than elements, a broadcast one is either 0 or wrong.
  const bool only_checks =
      !runs.writes || runs.total == 0 || (runs.counts.from_step == 0 && runs.counts.count > runs.total);
  const int64_t times =
      only_checks && runs.counts.from_step == 0 ? std::max<int64_t>(runs.counts.count, 1) : 1;
  TiledCounts counts{{launcher[runs.from], runs.counts.from_step, runs.width}, runs.counts.count / times};
  counts.tiles = CeilDiv(counts.size, TiledCounts::kPerTile);
  counts.sums = launcher.Scratch<uint64_t>(counts.tiles + 1);
  const Guard guard = launcher.Checking();
  launcher.Launch(SumTiles{counts.tiles, guard, counts});
  launcher.Launch(ScanTiles{1, guard, counts, times, runs.total});
  if (!only_checks)
    launcher.Launch(ExpandRuns{counts.tiles + runs.total / ExpandRuns::kPart, counts, launcher[runs.to],
                               runs.counts.to_step, runs.width});
  return "runs";
}

const char* RunStep(const Gather& gather, Launcher& launcher) {
  const Loop& picks = gather.picks;
  const Integers indices{launcher[gather.indices], gather.index_step, gather.index_width};
  int64_t* winners = gather.scatters ? launcher.Scratch<int64_t>(gather.extent + 1) : nullptr;
  const CheckIndices check{picks.count, launcher.Checking(), indices, gather.extent, winners};
  launcher.Launch(check);
  launcher.Launch(ReportIndex{1, check});
  if (gather.scatters) launcher.Launch(FindLastDuplicate{picks.count, indices, gather.extent, winners});
  const int64_t bytes = Iterations(gather.loops) * picks.count * gather.run;
  if (bytes == 0) return "gather";

  const Byte* from = launcher[gather.from];
  Byte* to = launcher[gather.to];
  AddressRange range;
  range.Add(from, to, gather.run, gather.loops);
  range.Add(Loop{picks.count + gather.extent, picks.from_step, picks.to_step});
  const int word = range.word();
  const Loop indexed{1, gather.scatters ? 0 : picks.from_step, gather.scatters ? picks.to_step : 0};

  range.WithInt(bytes, gather.run, [&]<class Int>(Int) {
    CopyWords<GatherMap<Int>> kernel{
        .word = word,
        .map = {from, to, indices, gather.extent, winners, static_cast<Int>(indexed.from_step / word),
                static_cast<Int>(indexed.to_step / word)}};
    GatherMap<Int>& map = kernel.map;
    const auto add = [&](const Loop& loop, int64_t pick_step) {
      map.from_nest.Add(loop.count, loop.from_step / word);
      map.to_nest.Add(loop.count, loop.to_step / word);
      map.pick_nest.Add(loop.count, pick_step);
    };
    // In the order of the output.
    size_t outer = gather.loops.size();
    add({gather.run / word, word, word}, 0);
    while (outer > 0 && gather.loops[outer - 1].to_step <= std::abs(picks.to_step))
      add(gather.loops[--outer], 0);
    add({picks.count, picks.from_step - indexed.from_step, picks.to_step - indexed.to_step}, 1);
    while (outer > 0) add(gather.loops[--outer], 0);
    LaunchCopy(launcher, kernel, bytes / word, !gather.scatters && map.to_nest.IsDense() ? to : nullptr);
  });
  return "gather";
}

}  // namespace foothill::cuda
