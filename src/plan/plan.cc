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
  return fmt::format("join {} strips, {} rows of {} bytes", join.strips.size(), join.rows, join.row_bytes());
}

std::string Describe(const Runs& runs) {
  return fmt::format("runs {} total {} width {}", Describe(Walk{runs.from, runs.to, {runs.counts}}),
                     runs.total, runs.width);
}

}  // namespace

Place Reserve(Plan& plan, int64_t bytes) {
  constexpr int64_t kCacheLine = 64;
  const Place place{kWorkspaceSlot, plan.workspace_bytes};
  plan.workspace_bytes = CheckedAdd(place.offset, RoundUp(bytes, kCacheLine), "the workspace size");
  return place;
}

std::string ToString(const Plan& plan) {
  std::vector<std::string> lines;
  lines.reserve(plan.steps.size());
  for (const Step& step : plan.steps)
    lines.push_back(std::visit([](const auto& s) { return Describe(s); }, step));
  return fmt::format("{}", fmt::join(lines, "\n"));
}

}  // namespace foothill
