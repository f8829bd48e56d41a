#include "observers/check/history.h"

#include <unordered_set>

namespace foothill::check {
namespace {

// The remainders that the addresses of a normalized region may have.
Span PhaseOf(const Region& region, int64_t period) {
  int64_t width = region.width;
  for (const Axis& axis : region.axes) width += (axis.extent - 1) * (axis.stride % period);
  return Span{0, width} + region.start % period;
}

bool PhasesMeet(Span a, Span b, int64_t period) {
  return a.Meets(b) || a.Meets(b + period) || b.Meets(a + period);
}

bool Conflicts(const Region& normal, const History::Entry& other) {
  // What cannot be decided is let pass: a false alarm costs more than a miss.
  if (other.certain) return FindOverlap(normal, other.region) == Overlap::kYes;
  const Span table = Bounds(other.region);
  return normal.axes.empty() && normal.start <= table.begin && table.end <= normal.start + normal.width;
}

// Equal for accesses that one line makes in one shape, and if `with_start`, in one place.
struct SameAccess {
  size_t operator()(const History::Entry* entry) const {
    size_t hash = std::hash<const CallSite*>()(entry->site) + entry->region.width;
    for (const Axis& axis : entry->region.axes) hash = (hash * 31 + axis.extent) * 31 + axis.stride;
    return hash * 31 + (with_start ? entry->region.start : 0);
  }
  bool operator()(const History::Entry* a, const History::Entry* b) const {
    return a->site == b->site && a->name.parameter == b->name.parameter && a->certain == b->certain &&
           a->region.width == b->region.width && a->region.axes == b->region.axes &&
           (!with_start || a->region.start == b->region.start);
  }

  bool with_start;
};
using AccessSet = std::unordered_set<History::Entry*, SameAccess, SameAccess>;

// Whatever is ordered after an access is ordered after the same one before it.
void DropRepeats(std::span<History::Entry> entries) {
  AccessSet later(entries.size(), SameAccess{true}, SameAccess{true});
  for (size_t i = entries.size(); i-- > 0;) {
    if (!later.insert(&entries[i]).second) entries[i].site = nullptr;
  }
}

// Two regions of one shape are one region with an axis more, and those of a loop fold up again and again. It
// has the earlier one's place, so it may miss a race but invents none.
void MergePairs(std::span<History::Entry> entries) {
  AccessSet single(entries.size(), SameAccess{false}, SameAccess{false});
  for (History::Entry& entry : entries) {
    if (entry.site == nullptr || !entry.certain || entry.region.axes.size() == kMaxAxes) continue;
    const auto [partner, is_first] = single.insert(&entry);
    if (is_first) continue;
    Region& both = (*partner)->region;
    single.erase(partner);
    both.axes.push_back({2, entry.region.start - both.start});
    both = Normalize(both);
    entry.site = nullptr;
  }
}

}  // namespace

const History::Entry* History::FindConflict(const Region& region, bool writes, const Progress& past) const {
  const Region normal = Normalize(region);
  const Span bounds = Bounds(normal);
  int64_t period = 0;
  Span phase;
  for (const auto& [key, list] : lists_) {
    if (!writes && !key.second) continue;
    const int64_t last_completed = past(key.first);
    for (size_t i = list.summaries.size(); i-- > 0 && list.summaries[i].sequence > last_completed;) {
      const Summary& other = list.summaries[i];
      if (!bounds.Meets(other.bounds)) continue;
      if (other.period != 0 && other.period != period) phase = PhaseOf(normal, period = other.period);
      if (other.period != 0 && !PhasesMeet(phase, other.phase, period)) continue;
      if (Conflicts(normal, list.entries[i])) return &list.entries[i];
    }
  }
  return nullptr;
}

void History::Add(const Entry& entry, const Progress& host) {
  const std::pair key(entry.task_id.stream, entry.writes);
  if (!lists_.contains(key))
    std::erase_if(lists_, [&](const auto& other) {
      return other.second.summaries.empty() ||
             other.second.summaries.back().sequence <= host(other.first.first);
    });
  AccessList& list = lists_[key];
  if (list.entries.size() >= list.compact_at) list.Compact(host(entry.task_id.stream));
  list.Append(entry);
}

std::span<const History::Entry> History::WritesOf(int64_t stream) const {
  const auto found = lists_.find({stream, true});
  return found != lists_.end() ? std::span(found->second.entries) : std::span<const Entry>();
}

void History::AccessList::Append(const Entry& entry) {
  Entry kept = entry;
  const Region& region = kept.region = Normalize(entry.region);
  Summary summary{entry.task_id.sequence, Bounds(region), 0, {}};
  // The stride of which it leaves the most free.
  double least_share = 1;
  for (const Axis& axis : region.axes) {
    if (axis.stride == 0) continue;
    const Span phase = PhaseOf(region, axis.stride);
    const double share = static_cast<double>(phase.size()) / static_cast<double>(axis.stride);
    if (share < least_share)
      std::tie(least_share, summary.period, summary.phase) = std::tuple(share, axis.stride, phase);
  }
  // So that the two stay in step if memory runs out.
  entries.reserve(compact_at);
  summaries.reserve(compact_at);
  entries.push_back(kept);
  summaries.push_back(summary);
}

// At each doubling, so it costs a constant for each entry.
void History::AccessList::Compact(int64_t last_completed) {
  std::vector<Entry> kept = entries;
  const auto is_needless = [&](const Entry& entry) {
    return entry.site == nullptr || entry.task_id.sequence <= last_completed;
  };
  DropRepeats(kept);
  std::erase_if(kept, is_needless);
  constexpr size_t kMaxKept = kMaxEntries * 3 / 4;
  if (kept.size() > kMaxKept) {
    MergePairs(std::span(kept).first(kept.size() - kMaxEntries / 4));
    std::erase_if(kept, is_needless);
    kept.erase(kept.begin(), kept.end() - static_cast<int64_t>(std::min(kept.size(), kMaxKept)));
  }
  AccessList shorter{.compact_at = std::clamp<size_t>(2 * kept.size(), 8, kMaxEntries)};
  for (const Entry& entry : kept) shorter.Append(entry);
  *this = std::move(shorter);
}

}  // namespace foothill::check
