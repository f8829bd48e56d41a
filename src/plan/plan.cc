#include "plan/plan.h"

#include "core/integers.h"

namespace foothill {
namespace {

std::string Describe(Place place) {
  if (place.slot == kConstantSlot) return "constant";
  if (place.slot == kWorkspaceSlot) return fmt::format("workspace{:+}", place.offset);
  return fmt::format("#{}{:+}", place.slot - kFirstOperandSlot, place.offset);
}

std::string Describe(const Walk& walk) {
  std::string text = fmt::format("{} -> {}", Describe(walk.from), Describe(walk.to));
  for (const Loop& loop : walk.loops)
    text += fmt::format(" {}x({}, {})", loop.count, loop.from_step, loop.to_step);
  return text;
}

std::string Describe(const Move& move) {
  return fmt::format("move {} run {}", Describe(Walk(move)), move.run);
}

std::string Describe(const Cast& cast) {
  return fmt::format("cast {} {} to {}", Describe(Walk(cast)), cast.from_type, cast.to_type);
}

std::string Describe(const Pad& pad) {
  std::vector<int64_t> counts;
  for (const Segment& segment : pad.segments) counts.push_back(segment.count);
  return fmt::format("pad {} row {} to {} width {}", Describe(Walk(pad)), pad.row.count,
                     fmt::join(counts, "+"), pad.width);
}

std::string Describe(const Join& join) {
  return fmt::format("join {} strips, {} rows of {} bytes", join.strips.size(),
                     Iterations(join.outer) * join.rows, join.row_bytes());
}

std::string Describe(const Runs& runs) {
  return fmt::format("runs {} total {} width {}", Describe(Walk{runs.from, runs.to, {runs.counts}}),
                     runs.total, runs.width);
}

std::string Describe(const Gather& gather) {
  return fmt::format("{} {} of {} by {}, each a {}", gather.scatters ? "scatter" : "gather",
                     gather.picks.count, gather.extent, Describe(gather.indices),
                     Describe(static_cast<const Move&>(gather)));
}

}  // namespace

bool Join::WritesWholeRows() const {
  const Strip& first = strips[0];
  return std::ranges::all_of(strips, [&](const Strip& strip) {
    return strip.to == first.to + strip.column && (strip.to_step == first.to_step || rows == 1);
  });
}

Move Join::MoveOf(const Strip& strip) const {
  Move move{{strip.from, strip.to, outer}, strip.bytes};
  move.loops.push_back({rows, strip.from_step, strip.to_step});
  return move;
}

bool Plan::ChecksData() const {
  return std::ranges::any_of(steps, [](const Step& step) {
    return std::holds_alternative<Runs>(step) || std::holds_alternative<Gather>(step);
  });
}

Place Reserve(Plan& plan, int64_t bytes) {
  constexpr int64_t kCacheLine = 64;
  const Place place{kWorkspaceSlot, plan.workspace_bytes};
  plan.workspace_bytes = CheckedAdd(place.offset, RoundUp(bytes, kCacheLine), "the workspace size");
  return place;
}

std::string ToString(const Plan& plan) {
  std::vector<std::string> lines;
  constexpr size_t kMostLines = 32;
  for (size_t i = 0; i < std::min(plan.steps.size(), kMostLines); ++i)
    lines.push_back(std::visit([](const auto& step) { return Describe(step); }, plan.steps[i]));
  if (plan.steps.size() > kMostLines)
    lines.push_back(fmt::format("and {} more", plan.steps.size() - kMostLines));
  return fmt::format("{}", fmt::join(lines, "\n"));
}

}  // namespace foothill
