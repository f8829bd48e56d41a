// What the library does when the process forks, and when it ends.
#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>
#include <unwind.h>

#include <bit>
#include <cstdio>

#include "check/mode.h"
#include "check/report.h"
#include "runtime/stream.h"
#include "runtime/trace.h"

namespace foothill::api {
namespace {

using runtime::Mutex;
using runtime::Stream;

void InChild() {
  Mutex::UnlockAllInChild();
  check::ForgetParent();
  for (const auto& stream : runtime::HandleTable<Stream>::Get().All()) stream->DropInheritedWork();
}

// A program that ends in this way has chosen to leak.
void AtQuickExit() {
  check::PrintSummary();
  if (check::HasFailed()) _exit(1);
}

[[gnu::constructor]] void AtLoad() {
  pthread_atfork(Mutex::LockAll, Mutex::UnlockAll, InChild);
  std::at_quick_exit(AtQuickExit);
}

const void* ObjectOf(uintptr_t code) {
  Dl_info object{};
  dladdr(std::bit_cast<void*>(code), &object);
  return object.dli_fbase;
}

// Whether this thread is in a signal handler that interrupted one of our calls, which may hold any lock.
bool IsInterrupted() {
  struct Search {
    bool past_handler = false;
    bool found = false;
  } search;
  const auto visit = [](_Unwind_Context* frame, void* state) {
    auto& [past_handler, found] = *static_cast<Search*>(state);
    int was_interrupted = 0;
    const uintptr_t code = _Unwind_GetIPInfo(frame, &was_interrupted);
    past_handler |= was_interrupted != 0;
    found = past_handler && ObjectOf(code) == ObjectOf(reinterpret_cast<uintptr_t>(&InChild));
    return found ? _URC_END_OF_STACK : _URC_NO_REASON;
  };
  _Unwind_Backtrace(visit, &search);
  return search.found;
}

// Whether the checking mode fails the run.
bool WindUp() {
  if (IsInterrupted()) return check::HasFailed();
  for (const auto& stream : runtime::HandleTable<Stream>::Get().All())
    stream->Close(Stream::Pending::kDiscard);
  runtime::Trace::CloseIfOpen();
  return check::Enabled() && check::Conclude();
}

// It runs after the destructors of the client's statics, which may still free things, and before the thread
// pool's own library is torn down, when no work may be left in it.
[[gnu::destructor]] void AtExit() {
  try {
    if (!WindUp()) return;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "foothill: %s\n", error.what());
  }
  // No other way is left to change the exit status.
  std::fflush(nullptr);
  _exit(1);
}

}  // namespace
}  // namespace foothill::api
