#include "check/timeline.h"

#include <utility>

#include "runtime/immortal.h"

namespace foothill::check {

Timeline& Timeline::Get() { return runtime::Immortal<Timeline>(); }

void Timeline::Do(int64_t stream, Step step) {
  StreamState& state = streams_[stream];
  state.awaited ? state.put_off.push_back(std::move(step)) : step(state.clock, true);
}

void Timeline::Await(int64_t stream, const std::shared_ptr<Point>& point) {
  if (point->clock) return streams_[stream].clock.Join(*point->clock);
  point->waiting.push_back(stream);
  streams_[stream].awaited = point;
}

void Timeline::Reach(const std::shared_ptr<Point>& point, const runtime::Clock& clock) {
  point->clock = clock;
  for (const int64_t waiter : std::exchange(point->waiting, {})) {
    if (streams_.contains(waiter) && streams_[waiter].awaited == point) Resume(waiter);
  }
}

void Timeline::Learn(const Point& point) {
  ReleaseUpTo(point);
  if (point.clock) host.Join(*point.clock);
}

void Timeline::Resume(int64_t stream) {
  StreamState& state = streams_[stream];
  if (state.awaited && state.awaited->clock) state.clock.Join(*state.awaited->clock);
  for (state.awaited.reset(); !state.awaited && !state.put_off.empty();) {
    const Step step = std::move(state.put_off.front());
    state.put_off.pop_front();
    step(state.clock, false);
  }
}

// A stream gets past a wait that we think is open if a copy wrote the word that it waits on, or if a late
// reset had not yet cleared a level.
void Timeline::ReleaseUpTo(const Point& point) {
  if (point.clock || !point.stream) return;
  StreamState& state = streams_[*point.stream];
  if (std::exchange(state.releasing, true)) return;  // The waits form a ring.
  while (!point.clock && state.awaited) {
    const std::shared_ptr<Point> awaited = state.awaited;
    ReleaseUpTo(*awaited);
    if (awaited->anything_may_reach) {
      // We cannot tell which write it was, and a false alarm costs more than a miss.
      runtime::Clock everything;
      for (const auto& [number, other] : streams_) everything.Join(other.clock);
      Reach(awaited, everything);
    }
    if (state.awaited == awaited) Resume(*point.stream);
  }
  state.releasing = false;
}

}  // namespace foothill::check
