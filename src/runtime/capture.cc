#include "runtime/capture.h"

#include <utility>

#include "core/on_failure.h"

namespace foothill::runtime {
namespace {

thread_local aclmdlRICaptureMode thread_mode = ACL_MODEL_RI_CAPTURE_MODE_GLOBAL;

void RequireCapturable(const Event& event) {
  FH_CHECK(event.kind == Event::Kind::kEx, ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
           "a capturing stream takes only events from aclrtCreateEventExWithFlag");
}

}  // namespace

void Graph::AddReplay(int64_t stream, Mark over) {
  const std::lock_guard lock(mutex_);
  replays_[stream] = std::move(over);
}

std::vector<Mark> Graph::Replays() const {
  const std::lock_guard lock(mutex_);
  std::vector<Mark> marks;
  marks.reserve(replays_.size());
  for (const auto& entry : replays_) marks.push_back(entry.second);
  return marks;
}

void Captures::Begin(Stream& stream, aclmdlRICaptureMode mode) {
  const auto graph = std::make_shared<Graph>(stream.group()->context);
  const std::lock_guard lock(mutex_);
  RequireNotCapturing(stream);
  const OnFailure undo([&] {
    open_.erase(stream.handle());
    HandleTable<Graph>::Get().Remove(graph->handle);
  });
  HandleTable<Graph>::Get().Add(graph->handle, graph);
  Enlist(open_[stream.handle()] = {graph, stream.handle(), mode}, stream);
}

std::shared_ptr<Graph> Captures::End(Stream& stream) {
  const std::lock_guard lock(mutex_);
  const Capture* open = OfStream(stream);
  FH_CHECK(open != nullptr, ACL_ERROR_RT_STREAM_NOT_CAPTURED, "stream is not capturing");
  FH_CHECK(open->origin == stream.handle(), ACL_ERROR_RT_STREAM_CAPTURE_UNMATCHED,
           "stream only joined this capture, which began on stream {}", open->origin);

  const Capture capture = std::move(open_.extract(stream.handle()).mapped());
  Disband(capture);
  const OnFailure discard([&] { HandleTable<Graph>::Get().Remove(capture.graph->handle); });
  FH_CHECK(capture.mode == ACL_MODEL_RI_CAPTURE_MODE_RELAXED || capture.thread == std::this_thread::get_id(),
           ACL_ERROR_RT_STREAM_CAPTURE_WRONG_THREAD,
           "the capture began on another thread, and its mode is not relaxed");
  FH_CHECK(!capture.invalidated, ACL_ERROR_RT_STREAM_CAPTURE_INVALIDATED,
           "the capture was invalidated by a wait for another one");
  for (const auto& [handle, lane] : capture.lanes) {
    FH_CHECK(capture.lanes.at(capture.origin).clock.Covers(lane.clock.Last(lane.stream->number())),
             ACL_ERROR_RT_STREAM_UNJOINED,
             "stream {} joined the capture, but no event joins all of its work back", handle);
  }
  capture.graph->complete = true;

  return capture.graph;
}

void Captures::Abandon(Handle context) {
  const std::lock_guard lock(mutex_);
  std::erase_if(open_, [&](const auto& entry) {
    if (entry.second.graph->context != context) return false;
    Disband(entry.second);
    HandleTable<Graph>::Get().Remove(entry.second.graph->handle);
    return true;
  });
}

Captures::Info Captures::InfoOf(const Stream& stream) {
  const std::lock_guard lock(mutex_);
  const Capture* capture = OfStream(stream);
  if (capture == nullptr) return {ACL_MODEL_RI_CAPTURE_STATUS_NONE, nullptr};
  return {capture->invalidated ? ACL_MODEL_RI_CAPTURE_STATUS_INVALIDATED : ACL_MODEL_RI_CAPTURE_STATUS_ACTIVE,
          capture->graph->handle};
}

bool Captures::Add(Stream& stream, Task& task, std::shared_ptr<const void> note) {
  const std::lock_guard lock(mutex_);
  Capture* capture = OfStream(stream);
  if (capture == nullptr) return false;
  Clock& clock = capture->lanes.at(stream.handle()).clock;
  const Tick tick = clock.Advance(stream.number());
  capture->graph->nodes.push_back({std::move(task), std::move(note), tick, clock});
  return true;
}

bool Captures::Record(Stream& stream, const Event& event) {
  const std::lock_guard lock(mutex_);
  Capture* capture = OfStream(stream);
  if (Capture* earlier = OfEvent(event)) earlier->events.erase(event.handle);
  if (capture == nullptr) return false;
  RequireCapturable(event);
  if ((event.flags & ACL_EVENT_SYNC) != 0)
    capture->events[event.handle] = capture->lanes.at(stream.handle()).clock;
  return true;
}

bool Captures::Wait(Stream& stream, const Event& event, bool is_default_stream) {
  const std::lock_guard lock(mutex_);
  Capture* own = OfStream(stream);
  Capture* capture = OfEvent(event);
  if (capture == nullptr) {
    if (own == nullptr) return false;
    RequireCapturable(event);
    FH_CHECK(!event.Latest(), ACL_ERROR_RT_CAPTURE_DEPENDENCY,
             "stream is capturing, but event was recorded outside the capture");
    return true;
  }
  FH_CHECK(!is_default_stream, ACL_ERROR_RT_STREAM_CAPTURE_IMPLICIT,
           "event was recorded in a capture, which the default stream cannot join");
  FH_CHECK(capture->graph->context == stream.group()->context, ACL_ERROR_RT_STREAM_CONTEXT,
           "event was recorded in a capture of another context");
  if (own != nullptr && own != capture) {
    own->invalidated = true;
    Fail(ACL_ERROR_STREAM_CAPTURE_CONFLICT, "stream and event are in different captures");
  }
  (own != nullptr ? own->lanes.at(stream.handle()) : Enlist(*capture, stream))
      .clock.Join(capture->events.at(event.handle));
  return true;
}

bool Captures::Holds(const Event& event) {
  const std::lock_guard lock(mutex_);
  return OfEvent(event) != nullptr;
}

bool Captures::Restricts(Handle context) {
  if (thread_mode == ACL_MODEL_RI_CAPTURE_MODE_RELAXED) return false;
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(open_, [&](const auto& entry) {
    const Capture& capture = entry.second;
    if (capture.graph->context != context || capture.mode == ACL_MODEL_RI_CAPTURE_MODE_RELAXED) return false;
    return capture.thread == std::this_thread::get_id() ||
           (capture.mode == ACL_MODEL_RI_CAPTURE_MODE_GLOBAL &&
            thread_mode == ACL_MODEL_RI_CAPTURE_MODE_GLOBAL);
  });
}

aclmdlRICaptureMode Captures::ExchangeThreadMode(aclmdlRICaptureMode mode) {
  return std::exchange(thread_mode, mode);
}

Captures::Capture* Captures::OfStream(const Stream& stream) {
  for (auto& [origin, capture] : open_) {
    if (capture.lanes.contains(stream.handle())) return &capture;
  }
  return nullptr;
}

Captures::Capture* Captures::OfEvent(const Event& event) {
  for (auto& [origin, capture] : open_) {
    if (capture.events.contains(event.handle)) return &capture;
  }
  return nullptr;
}

Captures::Lane& Captures::Enlist(Capture& capture, Stream& stream) {
  Lane lane{stream.shared_from_this()};
  // Joining counts as work, so that even a stream that does nothing else must be joined back.
  lane.clock.Advance(stream.number());
  Lane& enlisted = capture.lanes[stream.handle()] = std::move(lane);
  stream.capturing = true;
  return enlisted;
}

void Captures::Disband(const Capture& capture) {
  for (const auto& entry : capture.lanes) entry.second.stream->capturing = false;
}

}  // namespace foothill::runtime
