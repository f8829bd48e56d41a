#include "plan/footprint.h"

namespace foothill {
namespace {

Access Side(Place place, const Loops& loops, int64_t Loop::*step, int64_t width, bool writes) {
  Access access{place.slot, {place.offset, width, {}}, writes};
  for (const Loop& loop : loops) access.region.axes.push_back({loop.count, loop.*step});
  return access;
}

Walk WithLoop(Walk walk, int64_t count, const Loop& steps) {
  walk.loops.push_back({count, steps.from_step, steps.to_step});
  return walk;
}

}  // namespace

Access Reads(const Walk& walk, int64_t width) {
  return Side(walk.from, walk.loops, &Loop::from_step, width, false);
}

Access Writes(const Walk& walk, int64_t width) {
  return Side(walk.to, walk.loops, &Loop::to_step, width, true);
}

std::vector<Access> Footprint(const Plan& plan) {
  std::vector<Access> accesses;
  const auto add = [&](const Walk& walk, int64_t from_width, int64_t to_width) {
    accesses.push_back(Reads(walk, from_width));
    accesses.push_back(Writes(walk, to_width));
  };
  const Match visitor{
      [&](const Move& move) { add(move, move.run, move.run); },
      [&](const Cast& cast) { add(cast, Width(cast.from_type), Width(cast.to_type)); },
      [&](const Pad& pad) {
        for (const Segment& segment : pad.segments) {
          if (segment.source == Segment::Source::kConstant) continue;
          const Walk part{pad.from + segment.first * pad.row.from_step, {}, pad.loops};
          accesses.push_back(Reads(
              WithLoop(part, segment.count, {0, segment.direction() * pad.row.from_step, 0}), pad.width));
        }
        accesses.push_back(Writes(WithLoop(pad, pad.length(), pad.row), pad.width));
      },
      [&](const Join& join) {
        for (const Join::Strip& strip : join.strips)
          accesses.push_back(Reads(join.MoveOf(strip), strip.bytes));
        if (join.WritesWholeRows())
          return accesses.push_back(Writes(join.MoveOf(join.strips[0]), join.row_bytes()));
        for (const Join::Strip& strip : join.strips)
          accesses.push_back(Writes(join.MoveOf(strip), strip.bytes));
      },
      [&](const Runs& runs) {
        const Walk walk{runs.from, runs.to, {}};
        accesses.push_back(Reads(WithLoop(walk, runs.counts.count, runs.counts), runs.width));
        if (runs.writes && runs.total > 0)
          accesses.push_back(Writes(WithLoop(walk, runs.total, runs.counts), runs.width));
      },
      [&](const Gather& gather) {
        accesses.push_back(
            Reads({gather.indices, {}, {{gather.picks.count, gather.index_step, 0}}}, gather.index_width));
        if (gather.extent == 0) return;
        const Walk each = WithLoop(gather, gather.picks.count, gather.picks);
        const Walk any = WithLoop(gather, gather.extent, gather.picks);
        accesses.push_back(Reads(gather.scatters ? each : any, gather.run));
        accesses.back().certain = gather.scatters;
        accesses.push_back(Writes(gather.scatters ? any : each, gather.run));
        accesses.back().certain = !gather.scatters;
      },
  };
  for (const Step& step : plan.steps) std::visit(visitor, step);
  return accesses;
}

}  // namespace foothill
