#include "observers/check/races.h"

namespace foothill::check {
namespace {

using Certainty = Timeline::Certainty;

const History::Entry* FindConflict(const Use& use, const runtime::VectorClock* clock, Certainty certainty) {
  return use.certain
             ? use.block->history.FindConflict(use.region, use.changes(), ProgressOf(clock, certainty))
             : nullptr;
}

}  // namespace

Progress ProgressOf(const runtime::VectorClock* clock, Certainty certainty) {
  return [clock, certainty](int64_t stream) {
    return std::max(Timeline::Get().LastCompleted(stream, certainty),
                    clock != nullptr ? clock->SequenceOf(stream) : 0);
  };
}

Finding Race(const Work& work, const Use& use, const History::Entry& other, const char* remedy) {
  constexpr std::array kVerbs = {"reads", "writes", "uses", "frees"};
  constexpr std::array kParticiples = {"read", "written", "used", "freed"};
  const auto kind = static_cast<size_t>(use.kind);
  const Span bounds = Bounds(use.region);
  Finding race{FindingKind::kUnsynchronized,
               use.name,
               {},
               {{kParticiples[kind], work.site}, {other.writes ? "written" : "read", other.site}}};
  const Suballocation* suballocation = use.block->SuballocationAt(bounds.begin);
  const bool is_reused =
      suballocation != nullptr && suballocation->serial > other.serial && use.kind != Use::Kind::kFrees;
  if (is_reused) {
    remedy =
        "that was another tensor, whose memory has been handed out again; call record_stream on it with that "
        "stream";
    if (suballocation->freed_before != nullptr)
      race.locations.push_back({"taken back", suballocation->freed_before});
  }
  race.locations.push_back({is_reused ? "handed out again" : "allocated", use.block->OriginOf(bounds.begin)});
  race.text = fmt::format("{} {}, which {} {} as {} on stream {}; {}", kVerbs[kind], use.block->Title(bounds),
                          other.site->call, other.writes ? "writes" : "reads", other.name,
                          other.task_id.stream, remedy);
  return race;
}

std::optional<Finding> FindRace(const Work& work, const runtime::VectorClock* clock) {
  for (const Use& use : work.uses) {
    if (const History::Entry* other = FindConflict(use, clock, Certainty::kPossible))
      return Race(work, use, *other,
                  clock == nullptr ? "synchronize that stream first" : "no event orders the two streams");
  }
  if (clock == nullptr || !Timeline::Get().HasOpenHostFunction()) return std::nullopt;
  for (const Use& use : work.uses) {
    if (const History::Entry* other = FindConflict(use, clock, Certainty::kCertain)) {
      Finding race = Race(work, use, *other,
                          "no event orders the two streams, so this is a race unless a host function has "
                          "told the program to go on");
      race.rule = "host function";
      race.may_be_benign = true;
      return race;
    }
  }
  return std::nullopt;
}

void NoteDroppedWrites(int64_t stream) {
  constexpr size_t kMaxDropped = 64;
  Timeline& timeline = Timeline::Get();
  const int64_t last_completed = timeline.LastCompleted(stream, Certainty::kPossible);
  if (timeline.ClockOf(stream).SequenceOf(stream) <= last_completed) return;
  ForEachLiveBlock([&](Block& block) {
    for (const History::Entry& write : block.history.WritesOf(stream)) {
      if (write.task_id.sequence > last_completed && write.certain && block.dropped.size() < kMaxDropped)
        block.dropped.push_back({write, CallSite::Here()});
    }
  });
}

void CheckDroppedWrites(const Work& work, const Use& use) {
  std::erase_if(use.block->dropped, [&](const DroppedWrite& dropped) {
    const History::Entry& write = dropped.write;
    if (!use.certain || FindOverlap(use.region, write.region) != Overlap::kYes) return false;
    if (use.changes()) return true;
    Finding race = Race(work, use, write, "that stream was destroyed by force, perhaps before it got there");
    race.locations.insert(race.locations.begin() + 2, {"discarded", dropped.destroyed});
    race.rule = "discarded";
    race.may_be_benign = true;
    Report(race);
    return false;
  });
}

}  // namespace foothill::check
