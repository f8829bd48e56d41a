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
  bool was_asked = false;               // By a query.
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
  bool IsAnyHeldUp() const { return held_up_ > 0; }
  // All that comes before the stream's next task.
  const runtime::Clock& ClockOf(int64_t stream) { return streams_[stream].clock; }
  // Whether a query has asked about the stream since it was last given work.
  bool& HasAsked(int64_t stream) { return streams_[stream].has_asked; }
  // For use inside a step of that stream.
  void Await(int64_t stream, const std::shared_ptr<Point>& point);
  void Reach(const std::shared_ptr<Point>& point, const runtime::Clock& clock);

  // The point has been reached in fact, so the waits before it are over, whatever we thought.
  void Learn(const Point& point);
  // All its work is over, so no clock needs it any more.
  void Forget(int64_t stream);
  // A host function comes after this, and may tell any thread so, in a way that we cannot see.
  void NoteHostFunction(const runtime::Clock& clock);
  bool HasOpenHostFunction() const { return !IsOver(host_functions_, Known::kSurely); }

  // What the host knows to be over: from its own waits, or perhaps from a host function too.
  enum class Known : uint8_t { kSurely, kPerhaps };
  int64_t LastOver(int64_t stream, Known known) const;
  bool IsOver(runtime::Clock clock, Known known) const;

 private:
  struct StreamState {
    runtime::Clock clock;
    std::shared_ptr<Point> awaited;
    std::deque<Step> put_off;
    bool releasing = false;
    bool has_asked = false;
  };

  void Join(runtime::Clock& clock, const runtime::Clock& other) const;
  void Resume(int64_t stream);
  void ReleaseUpTo(const Point& point);

  std::map<int64_t, StreamState> streams_;  // Those that have not ended.
  int64_t held_up_ = 0;
  runtime::Clock host_;
  runtime::Clock host_functions_;
};

}  // namespace foothill::check
