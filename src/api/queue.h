// How the entry points give work to streams and wait for it, so that captures and the checking mode see all
// of it.
#pragma once

#include "check/work.h"
#include "runtime/context.h"

namespace foothill::api {

// As runtime::OwnStream, but refused once a failure has stopped the context.
inline runtime::Stream& StreamForWork(runtime::Handle handle) {
  runtime::Stream& stream = runtime::OwnStream(handle);
  stream.group()->RequireNotStopped();
  return stream;
}

// Queues or captures a job or a host function. A job has its `work` when the checking mode is on.
void Submit(runtime::Stream& stream, runtime::Task&& task,
            std::shared_ptr<const check::Work>&& work = nullptr);
// Queues the setting of a mark.
runtime::Mark PlaceMark(runtime::Stream& stream, runtime::Mark mark = std::make_shared<runtime::Signal>());

// From a timeout in milliseconds, of which -1 is none. Others below `least` are refused.
runtime::Deadline DeadlineAfter(int32_t timeout, int32_t least);

// Each throws the failure of the work that it has waited for.
void Synchronize(runtime::Stream& stream, runtime::Deadline deadline);
void Synchronize(const runtime::Context& context, runtime::Deadline deadline);
bool IsComplete(runtime::Stream& stream);

// False if the deadline passes first.
bool AwaitMark(runtime::Signal& mark, runtime::Deadline deadline);
bool IsReached(runtime::Signal& mark);

// For the checking mode, when the stream is gone.
void NoteDestroyed(const runtime::Stream& stream);

}  // namespace foothill::api
