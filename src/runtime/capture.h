// Graphs, and the captures that record them.
#pragma once

#include <map>
#include <thread>

#include "acl/acl_rt.h"
#include "runtime/clock.h"
#include "runtime/event.h"
#include "runtime/mutex.h"

namespace foothill::runtime {

// The tasks of a capture in the order of their calls. That order respects every event among them, so a replay
// runs them in turn on one stream.
class Graph {
 public:
  struct Node {
    Task task;
    std::shared_ptr<const void> note;  // For the checking mode.
    Tick tick;
    Clock before;
  };

  explicit Graph(Handle owner) : context(owner) {}

  // Keeps a mark that lies just after a replay.
  void AddReplay(int64_t stream, Mark over);
  std::vector<Mark> Replays() const;

  const Handle handle = NewHandle();
  const Handle context;
  std::atomic<bool> complete = false;  // From then on the nodes do not change.
  std::vector<Node> nodes;

 private:
  mutable Mutex mutex_;
  std::map<int64_t, Mark> replays_;  // The last on each stream.
};

class Captures {
 public:
  static Captures& Get() { return Immortal<Captures>(); }

  void Begin(Stream& stream, aclmdlRICaptureMode mode);
  std::shared_ptr<Graph> End(Stream& stream);
  // Drops the captures of a context.
  void Abandon(Handle context);

  struct Info {
    aclmdlRICaptureStatus status;
    Handle graph;
  };
  Info InfoOf(const Stream& stream);

  // These three are false if no capture is involved, and then the caller does the real thing.
  bool Add(Stream& stream, Task& task, std::shared_ptr<const void> note);
  bool Record(Stream& stream, const Event& event);
  bool Wait(Stream& stream, const Event& event, bool is_default_stream);

  // Whether the event's last record is in a capture that is still open.
  bool Holds(const Event& event);
  // Whether a capture forbids this thread the calls that act at once.
  bool Restricts(Handle context);
  static aclmdlRICaptureMode ExchangeThreadMode(aclmdlRICaptureMode mode);

 private:
  struct Lane {
    std::shared_ptr<Stream> stream;
    Clock clock;
  };
  struct Capture {
    std::shared_ptr<Graph> graph;
    Handle origin;
    aclmdlRICaptureMode mode;
    std::thread::id thread = std::this_thread::get_id();
    bool invalidated = false;
    std::map<Handle, Lane> lanes;
    std::map<Handle, Clock> events;
  };

  Capture* OfStream(const Stream& stream);
  Capture* OfEvent(const Event& event);
  static Lane& Enlist(Capture& capture, Stream& stream);
  static void Disband(const Capture& capture);

  Mutex mutex_;
  std::map<Handle, Capture> open_;  // By origin.
};

inline void RequireNotCapturing(const Stream& stream) {
  FH_CHECK(!stream.capturing, ACL_ERROR_RT_STREAM_CAPTURED,
           "stream {} is capturing; call aclmdlRICaptureEnd first", stream.handle());
}

}  // namespace foothill::runtime
