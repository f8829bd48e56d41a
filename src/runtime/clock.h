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
  bool Covers(Tick tick) const {
    const auto entry = places_.find(tick.stream);
    return entry != places_.end() && entry->second >= tick.place;
  }
  Tick Advance(int64_t stream) { return {stream, ++places_[stream]}; }
  Tick Last(int64_t stream) const { return {stream, places_.at(stream)}; }
  void Join(const Clock& other) {
    for (const auto& [stream, place] : other.places_) places_[stream] = std::max(places_[stream], place);
  }

 private:
  std::map<int64_t, int64_t> places_;
};

}  // namespace foothill::runtime
