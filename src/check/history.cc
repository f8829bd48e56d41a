#include "check/history.h"

namespace foothill::check {

const History::Entry* History::FindConflict(const Region& region, bool writes, const Past& past) const {
  const Span bounds = Bounds(region);
  for (const auto& [key, lane] : lanes_) {
    const auto [stream, lane_writes] = key;
    if ((!writes && !lane_writes) || past.Covers({stream, lane.last_place})) continue;
    const auto end = lane.entries.lower_bound(bounds.end);
    for (auto at = lane.entries.upper_bound(bounds.begin - lane.widest); at != end; ++at) {
      // What cannot be decided is let pass: a false alarm costs more than a miss.
      if (!past.Covers(at->second.tick) && FindOverlap(region, at->second.region) == Overlap::kYes)
        return &at->second;
    }
  }
  return nullptr;
}

void History::Add(const Entry& entry, const runtime::Clock& host) {
  const std::pair key(entry.tick.stream, entry.writes);
  if (!lanes_.contains(key))
    std::erase_if(lanes_, [&](const auto& other) {
      return host.Covers({other.first.first, other.second.last_place});
    });
  Lane& lane = lanes_[key];
  // A sweep at each doubling costs a constant for each entry.
  if (lane.entries.size() > lane.sweep_at) {
    std::erase_if(lane.entries, [&](const auto& old) { return host.Covers(old.second.tick); });
    lane.sweep_at = 2 * lane.entries.size();
  }

  const Span bounds = Bounds(entry.region);
  lane.widest = std::max(lane.widest, bounds.size());
  lane.last_place = entry.tick.place;
  // Whatever is ordered after the new access is ordered after the same one before it.
  for (auto [at, end] = lane.entries.equal_range(bounds.begin); at != end; ++at) {
    if (at->second.region == entry.region) return void(at->second = entry);
  }
  lane.entries.emplace(bounds.begin, entry);
}

}  // namespace foothill::check
