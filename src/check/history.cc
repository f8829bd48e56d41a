#include "check/history.h"

namespace foothill::check {

const History::Entry* History::FindConflict(const Region& region, bool writes, const Past& past) const {
  const Span bounds = Bounds(region);
  for (const auto& [key, list] : lists_) {
    const auto [stream, lane_writes] = key;
    if ((!writes && !lane_writes) || past.Covers({stream, list.last_place})) continue;
    const auto end = list.entries.lower_bound(bounds.end);
    for (auto at = list.entries.upper_bound(bounds.begin - list.widest); at != end; ++at) {
      // What cannot be decided is let pass: a false alarm costs more than a miss.
      if (!past.Covers(at->second.tick) && FindOverlap(region, at->second.region) == Overlap::kYes)
        return &at->second;
    }
  }
  return nullptr;
}

void History::Add(const Entry& entry, const runtime::Clock& host) {
  const std::pair key(entry.tick.stream, entry.writes);
  if (!lists_.contains(key))
    std::erase_if(lists_, [&](const auto& other) {
      return host.Covers({other.first.first, other.second.last_place});
    });
  AccessList& list = lists_[key];
  // A sweep at each doubling costs a constant for each entry.
  if (list.entries.size() > list.sweep_at) {
    std::erase_if(list.entries, [&](const auto& old) { return host.Covers(old.second.tick); });
    list.sweep_at = 2 * list.entries.size();
  }

  const Span bounds = Bounds(entry.region);
  list.widest = std::max(list.widest, bounds.size());
  list.last_place = entry.tick.place;
  // Whatever is ordered after the new access is ordered after the same one before it.
  for (auto [at, end] = list.entries.equal_range(bounds.begin); at != end; ++at) {
    if (at->second.region == entry.region) return void(at->second = entry);
  }
  list.entries.emplace(bounds.begin, entry);
}

}  // namespace foothill::check
