// The vector clocks of the host and of each stream. Only this folder uses them, under its lock.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/clock.h"

namespace foothill::check {

// A place in some stream's work that other streams can wait for.
struct Point {
  std::optional<runtime::Clock> clock;  // Nothing until it is known what comes before it.
  std::optional<int64_t> stream;        // That it is queued on.
  std::vector<int64_t> waiting;         // The streams that are held up until it has a clock.
  bool anything_may_reach = false;      // For a wait on memory, which any write can end.
};

// Streams go by their numbers. One may wait for a record that comes later. What is ordered before its next
// work is not known until then, so that work is put off, and can only be reported, not refused.
class Timeline {
 public:
  using Step = std::function<void(runtime::Clock& clock, bool can_refuse)>;

  static Timeline& Get();

  // Runs the step now, or puts it off if the stream is held up.
  void Do(int64_t stream, Step step);
  bool IsHeldUp(int64_t stream) { return streams_[stream].awaited != nullptr; }
  // For use inside a step of that stream.
  void Await(int64_t stream, const std::shared_ptr<Point>& point);
  void Reach(const std::shared_ptr<Point>& point, const runtime::Clock& clock);

  // The point has been reached in fact, so the waits before it are over, whatever we thought.
  void Learn(const Point& point);
  void Forget(int64_t stream) { streams_.erase(stream); }

  runtime::Clock host;

 private:
  struct StreamState {
    runtime::Clock clock;
    std::shared_ptr<Point> awaited;
    std::deque<Step> put_off;
    bool releasing = false;
  };

  void Resume(int64_t stream);
  void ReleaseUpTo(const Point& point);

  std::map<int64_t, StreamState> streams_;
};

}  // namespace foothill::check
