// With TASK_QUEUE_ENABLE at 1 or 2, a thread of torch_npu's makes the calls. It ends at the first failure,
// and from then on torch_npu drops all work in silence, so that a program would read tensors that nothing
// wrote.
#pragma once

namespace foothill::api {

// On that thread it stops the context, and so every later wait for the device fails. Elsewhere it does
// nothing.
void NoteFailureOnQueueThread(int status, const char* message) noexcept;

}  // namespace foothill::api
