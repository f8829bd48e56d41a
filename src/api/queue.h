// How the entry points give work to streams and wait for it, so that captures and the checking mode see all
// of it.
#pragma once

#include "observers/check/mode.h"
#include "observers/check/work.h"
#include "runtime/context.h"
#include "runtime/graph.h"

namespace foothill::api {

// As runtime::OwnStream, but refused once a failure has stopped the context.
inline runtime::Stream& StreamForWork(runtime::Handle handle) {
  runtime::Stream& stream = runtime::OwnStream(handle);
  stream.group()->RequireNotStopped();
  return stream;
}

using CheckedWork = std::shared_ptr<const check::Work>;

// What `describe` gives if the checking mode is on, and otherwise null.
template <class Describe, class... Arguments>
CheckedWork IfChecking(Describe describe, Arguments&&... arguments) {
  return check::Enabled() ? std::make_shared<check::Work>(describe(arguments...)) : nullptr;
}

// Queues or captures a task.
void Submit(runtime::Stream& stream, runtime::Task&& task, CheckedWork&& work);
// The same for an operator's job, which may belong to a task group or to an update of one.
void SubmitOperator(runtime::Stream& stream, runtime::Task&& task, CheckedWork&& work);
// Queues the setting of a mark. `call` names it in the trace.
runtime::Mark PlaceMark(runtime::Stream& stream, runtime::Mark mark = std::make_shared<runtime::Signal>(),
                        const char* call = nullptr);
// Queues all of a replay, or none of it.
void Replay(runtime::Graph& graph, runtime::Stream& stream);

// From a timeout in milliseconds, of which -1 is none. Others below `least` are refused.
runtime::Deadline DeadlineAfter(int32_t timeout, int32_t least);

// Each throws the failure of the work that it has waited for.
void Synchronize(runtime::Stream& stream, runtime::Deadline deadline);
void Synchronize(const runtime::Context& context, runtime::Deadline deadline);
bool IsComplete(runtime::Stream& stream);

// False if the deadline passes first.
bool AwaitMark(runtime::Signal& mark, runtime::Deadline deadline);
bool IsReached(runtime::Signal& mark);

void DestroyStream(runtime::Stream& stream, runtime::Stream::Pending pending);
// For the checking mode, when the stream is gone.
void NoteDestroyed(const runtime::Stream& stream);

}  // namespace foothill::api
