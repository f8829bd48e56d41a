// What the library does when the process forks, and when it ends.
#include <pthread.h>
#include <unistd.h>

#include <cstdio>

#include "api/interruption.h"
#include "observers/check/mode.h"
#include "observers/check/report.h"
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
