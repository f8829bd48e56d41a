#include "observers/check/timeline.h"

#include <utility>

#include "runtime/immortal.h"

namespace foothill::check {

Timeline& Timeline::Get() { return runtime::Immortal<Timeline>(); }

void Timeline::Do(int64_t stream, Step step) {
  StreamState& state = streams_[stream];
  state.awaited ? state.put_off.push_back(std::move(step)) : step(state.clock, true);
}

void Timeline::Await(int64_t stream, const std::shared_ptr<Point>& point) {
  HasAsked(stream) = false;
  if (point->clock) return Join(streams_[stream].clock, *point->clock);
  point->waiting.push_back(stream);
  streams_[stream].awaited = point;
  ++held_up_;
}

void Timeline::Reach(const std::shared_ptr<Point>& point, const runtime::Clock& clock) {
  point->clock = clock;
  for (const int64_t waiter : std::exchange(point->waiting, {})) {
    if (streams_.contains(waiter) && streams_[waiter].awaited == point) Resume(waiter);
  }
}

void Timeline::Learn(const Point& point) {
  ReleaseUpTo(point);
  if (point.clock) Join(host_, *point.clock);
}

void Timeline::Forget(int64_t stream) {
  held_up_ -= IsHeldUp(stream) ? 1 : 0;
  streams_.erase(stream);
}

void Timeline::NoteHostFunction(const runtime::Clock& clock) { Join(host_functions_, clock); }

int64_t Timeline::LastOver(int64_t stream, Known known) const {
  if (!streams_.contains(stream)) return INT64_MAX;
  return std::max(host_.PlaceOf(stream), known == Known::kPerhaps ? host_functions_.PlaceOf(stream) : 0);
}

bool Timeline::IsOver(runtime::Clock clock, Known known) const {
  clock.Drop([&](runtime::Tick tick) { return tick.place <= LastOver(tick.stream, known); });
  return clock.empty();
}

void Timeline::Join(runtime::Clock& clock, const runtime::Clock& other) const {
  clock.Join(other);
  clock.Drop([this](runtime::Tick tick) { return !streams_.contains(tick.stream); });
}

void Timeline::Resume(int64_t stream) {
  StreamState& state = streams_[stream];
  if (state.awaited && state.awaited->clock) Join(state.clock, *state.awaited->clock);
  held_up_ -= state.awaited ? 1 : 0;
  for (state.awaited.reset(); !state.awaited && !state.put_off.empty();) {
    const Step step = std::move(state.put_off.front());
    state.put_off.pop_front();
    step(state.clock, false);
  }
}

// A stream gets past a wait that we think is open if a copy wrote the word that it waits on, or if a late
// reset had not yet cleared a level.
void Timeline::ReleaseUpTo(const Point& point) {
  if (point.clock || !point.stream || !streams_.contains(*point.stream)) return;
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
