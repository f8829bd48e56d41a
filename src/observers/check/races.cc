#include "observers/check/races.h"

namespace foothill::check {
namespace {

using Known = Timeline::Known;

const History::Entry* FindConflict(const Use& use, const runtime::Clock* clock, Known known) {
  return use.certain ? use.block->history.FindConflict(use.region, use.changes(), PastOf(clock, known))
                     : nullptr;
}

}  // namespace

Past PastOf(const runtime::Clock* clock, Known known) {
  return [clock, known](int64_t stream) {
    return std::max(Timeline::Get().LastOver(stream, known), clock != nullptr ? clock->PlaceOf(stream) : 0);
  };
}

Finding Race(const Work& work, const Use& use, const History::Entry& other, const char* remedy) {
  constexpr std::array kVerbs = {"reads", "writes", "uses", "frees"};
  constexpr std::array kParticiples = {"read", "written", "used", "freed"};
  const auto kind = static_cast<size_t>(use.kind);
  const Span bounds = Bounds(use.region);
  Finding race{Fault::kUnsynchronized,
               use.name,
               {},
               {{kParticiples[kind], work.site}, {other.writes ? "written" : "read", other.site}}};
  const Piece* piece = use.block->PieceAt(bounds.begin);
  const bool is_reused = piece != nullptr && piece->serial > other.serial && use.kind != Use::Kind::kFrees;
  if (is_reused) {
    remedy =
        "that was another tensor, whose memory has been handed out again; call record_stream on it with that "
        "stream";
    if (piece->freed_before != nullptr) race.sides.push_back({"taken back", piece->freed_before});
  }
  race.sides.push_back({is_reused ? "handed out again" : "allocated", use.block->OriginOf(bounds.begin)});
  race.text =
      fmt::format("{} {}, which {} {} as {} on stream {}; {}", kVerbs[kind], use.block->Title(bounds),
                  other.site->call, other.writes ? "writes" : "reads", other.name, other.tick.stream, remedy);
  return race;
}

std::optional<Finding> FindRace(const Work& work, const runtime::Clock* clock) {
  for (const Use& use : work.uses) {
    if (const History::Entry* other = FindConflict(use, clock, Known::kPerhaps))
      return Race(work, use, *other,
                  clock == nullptr ? "synchronize that stream first" : "no event orders the two streams");
  }
  if (clock == nullptr || !Timeline::Get().HasOpenHostFunction()) return std::nullopt;
  for (const Use& use : work.uses) {
    if (const History::Entry* other = FindConflict(use, clock, Known::kSurely)) {
      Finding race = Race(work, use, *other,
                          "no event orders the two streams, so this is a race unless a host function has "
                          "told the program to go on");
      race.rule = "host function";
      race.is_doubtful = true;
      return race;
    }
  }
  return std::nullopt;
}

void NoteDroppedWrites(int64_t stream) {
  constexpr size_t kMostDropped = 64;
  Timeline& timeline = Timeline::Get();
  const int64_t last_over = timeline.LastOver(stream, Known::kPerhaps);
  if (timeline.ClockOf(stream).PlaceOf(stream) <= last_over) return;
  ForEachLiveBlock([&](Block& block) {
    for (const History::Entry& write : block.history.WritesOf(stream)) {
      if (write.tick.place > last_over && write.certain && block.dropped.size() < kMostDropped)
        block.dropped.push_back({write, Site::Here()});
    }
  });
}

void CheckDroppedWrites(const Work& work, const Use& use) {
  std::erase_if(use.block->dropped, [&](const DroppedWrite& dropped) {
    const History::Entry& write = dropped.write;
    if (!use.certain || FindOverlap(use.region, write.region) != Overlap::kYes) return false;
    if (use.changes()) return true;
    Finding race = Race(work, use, write, "that stream was destroyed by force, perhaps before it got there");
    race.sides.insert(race.sides.begin() + 2, {"discarded", dropped.destroyed});
    race.rule = "discarded";
    race.is_doubtful = true;
    Report(race);
    return false;
  });
}

}  // namespace foothill::check
