#pragma once

#include <algorithm>
#include <cstdint>
#include <map>

namespace foothill::runtime {

// One task: the number of its stream, and its place there, from 1.
struct Tick {
  int64_t stream;
  int64_t place;
};

// A vector clock: for each stream, how many of its tasks are sure to be over at some point.
class Clock {
 public:
  int64_t PlaceOf(int64_t stream) const {
    const auto entry = places_.find(stream);
    return entry != places_.end() ? entry->second : 0;
  }
  bool Covers(Tick tick) const { return places_.contains(tick.stream) && PlaceOf(tick.stream) >= tick.place; }
  Tick Advance(int64_t stream) { return {stream, ++places_[stream]}; }
  Tick Last(int64_t stream) const { return {stream, places_.at(stream)}; }
  void Join(const Clock& other) {
    for (const auto& [stream, place] : other.places_) places_[stream] = std::max(places_[stream], place);
  }
  // Forgets each stream whose last tick the test picks.
  template <class Test>
  void Drop(Test test) {
    std::erase_if(places_, [&](const auto& entry) { return test(Tick{entry.first, entry.second}); });
  }
  bool empty() const { return places_.empty(); }

 private:
  std::map<int64_t, int64_t> places_;
};

}  // namespace foothill::runtime
