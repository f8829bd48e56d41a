#include "check/mode.h"

#include "check/blocks.h"
#include "check/handles.h"
#include "core/settings.h"
#include "runtime/immortal.h"
#include "runtime/mutex.h"

namespace foothill::check {
namespace {

struct ModeMutex : runtime::Mutex {};
thread_local int lock_depth = 0;
bool is_forked = false;

}  // namespace

bool ReadSwitch() noexcept {
  try {
    return GetSettings().check;
  } catch (const std::exception&) {
    return false;
  }
}

Lock::Lock() {
  if (lock_depth++ == 0) runtime::Immortal<ModeMutex>().lock();
}

Lock::~Lock() {
  if (--lock_depth == 0) runtime::Immortal<ModeMutex>().unlock();
}

void ForgetParent() {
  is_forked = true;
  ForgetFindings();
}

bool Conclude() {
  const Lock lock;
  if (!is_forked) {
    Leaks leaks;
    CountLeakedMemory(leaks);
    CountLeakedHandles(leaks);
    leaks.Report();
  }
  PrintSummary();
  return HasErrors();
}

}  // namespace foothill::check
