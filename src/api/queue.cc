#include "api/queue.h"

#include "observers/check/handles.h"
#include "observers/check/mode.h"
#include "observers/check/order.h"
#include "runtime/capture.h"
#include "runtime/waiting.h"

namespace foothill::api {
namespace {

using namespace runtime;

// The host cannot wait for the other kinds, which are not for ordinary work.
bool IsOrdinary(const Stream& stream) {
  return (stream.flags() & (ACL_STREAM_PERSISTENT | ACL_STREAM_CPU_SCHEDULE | ACL_STREAM_DEVICE_USE_ONLY)) ==
         0;
}

// `is_over` tells whether the work that is queued on the stream now is.
template <class IsOver>
bool Learn(Stream& stream, IsOver is_over) {
  RequireNotCapturing(stream);
  if (!IsOrdinary(stream)) return true;
  if (!check::Enabled()) return is_over();
  Signal now;
  check::NoteMark(stream.number(), now);
  if (!is_over()) return false;
  check::NoteReached(now);
  return true;
}

void Drain(Stream& stream, Deadline deadline) {
  FH_CHECK(Learn(stream, [&] { return stream.Drain(deadline); }), ACL_ERROR_RT_STREAM_SYNC_TIMEOUT,
           "the timeout passed before stream {} finished its work", stream.handle());
}

inline void Queue(Stream& stream, Task&& task, CheckedWork&& work) {
  if (work) check::CheckOnStream(stream.number(), std::move(work));
  stream.Submit(std::move(task));
}

}  // namespace

void Submit(Stream& stream, Task&& task, CheckedWork&& work) {
  if (stream.capturing && Captures::Get().Add(stream, task, work, false)) return;
  Queue(stream, std::move(task), std::move(work));
}

void SubmitOperator(Stream& stream, Task&& task, CheckedWork&& work) {
  if (stream.capturing && Captures::Get().Add(stream, task, work, true)) return;
  if (stream.update.open() && stream.update.Add(task, work)) return;
  Queue(stream, std::move(task), std::move(work));
}

Mark PlaceMark(Stream& stream, Mark mark, const char* call) {
  if (check::Enabled()) check::NoteMark(stream.number(), *mark);
  stream.Submit(SetSignal{mark, call});
  return mark;
}

Deadline DeadlineAfter(int32_t timeout, int32_t least) {
  if (timeout == -1) return std::nullopt;
  FH_REQUIRE(timeout >= least, "timeout is {} but must be {} or more, or -1 to wait forever", timeout, least);
  return Time::clock::now() + std::chrono::milliseconds(timeout);
}

void Synchronize(Stream& stream, Deadline deadline) {
  Drain(stream, deadline);
  stream.ReportFailure();
}

void Synchronize(const Context& context, Deadline deadline) {
  const std::vector<std::shared_ptr<Stream>> streams = context.Streams();
  for (const auto& stream : streams) RequireNotCapturing(*stream);
  for (const auto& stream : streams) Drain(*stream, deadline);
  std::exception_ptr first_failure;
  for (const auto& stream : streams) {
    try {
      stream->ReportFailure();
    } catch (const Error&) {
      if (!first_failure) first_failure = std::current_exception();
    }
  }
  if (first_failure) std::rethrow_exception(first_failure);
}

bool IsComplete(Stream& stream) {
  const bool complete = Learn(stream, [&] {
    const bool is_idle = stream.IsIdle();
    return !(check::Enabled() && check::IsFirstQuery(stream.number())) && is_idle;
  });
  stream.group()->RequireNotStopped();
  return complete;
}

bool AwaitMark(Signal& mark, Deadline deadline) {
  const Waiting waiting(!deadline);
  if (!mark.Await(deadline)) return false;
  if (check::Enabled()) check::NoteReached(mark);
  return true;
}

bool IsReached(Signal& mark) {
  if (check::Enabled() && check::IsFirstQuery(mark)) return false;
  return mark.time() && AwaitMark(mark, std::nullopt);
}

void DestroyStream(Stream& stream, Stream::Pending pending) {
  CurrentContext().DestroyStream(stream, pending);
  if (check::Enabled() && pending == Stream::Pending::kDiscard) check::NoteDiscarding(stream.number());
  NoteDestroyed(stream);
}

void NoteDestroyed(const Stream& stream) {
  if (!check::Enabled()) return;
  check::NoteStreamEnded(stream.number());
  check::NoteEnded(stream.handle());
}

}  // namespace foothill::api
