#include "check/timeline.h"

#include <utility>

#include "runtime/immortal.h"

namespace foothill::check {

Timeline& Timeline::Get() { return runtime::Immortal<Timeline>(); }

void Timeline::Do(int64_t stream, Step step) {
  Lane& lane = lanes_[stream];
  lane.awaited ? lane.put_off.push_back(std::move(step)) : step(lane.clock, true);
}

void Timeline::Await(int64_t stream, const std::shared_ptr<Point>& point) {
  if (point->clock) return lanes_[stream].clock.Join(*point->clock);
  point->waiting.push_back(stream);
  lanes_[stream].awaited = point;
}

void Timeline::Reach(const std::shared_ptr<Point>& point, const runtime::Clock& clock) {
  point->clock = clock;
  for (const int64_t waiter : std::exchange(point->waiting, {})) {
    if (lanes_.contains(waiter) && lanes_[waiter].awaited == point) Resume(waiter);
  }
}

void Timeline::Learn(const Point& point) {
  ReleaseUpTo(point);
  if (point.clock) host.Join(*point.clock);
}

void Timeline::Resume(int64_t stream) {
  Lane& lane = lanes_[stream];
  if (lane.awaited && lane.awaited->clock) lane.clock.Join(*lane.awaited->clock);
  for (lane.awaited.reset(); !lane.awaited && !lane.put_off.empty();) {
    const Step step = std::move(lane.put_off.front());
    lane.put_off.pop_front();
    step(lane.clock, false);
  }
}

// A stream gets past a wait that we think is open if a copy wrote the word that it waits on, or if a late
// reset had not yet cleared a level.
void Timeline::ReleaseUpTo(const Point& point) {
  if (point.clock || !point.stream) return;
  Lane& lane = lanes_[*point.stream];
  if (std::exchange(lane.releasing, true)) return;  // The waits form a ring.
  while (!point.clock && lane.awaited) {
    const std::shared_ptr<Point> awaited = lane.awaited;
    ReleaseUpTo(*awaited);
    if (awaited->anything_may_reach) {
      // We cannot tell which write it was, and a false alarm costs more than a miss.
      runtime::Clock everything;
      for (const auto& [number, other] : lanes_) everything.Join(other.clock);
      Reach(awaited, everything);
    }
    if (lane.awaited == awaited) Resume(*point.stream);
  }
  lane.releasing = false;
}

}  // namespace foothill::check
