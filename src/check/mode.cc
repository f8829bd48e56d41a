#include "check/mode.h"
#include "check/blocks.h"
#include "check/handles.h"
#include "core/settings.h"
#include "runtime/immortal.h"

namespace foothill::check {

bool ReadSwitch() noexcept {
  try {
    return GetSettings().check;
  } catch (const std::exception&) {
    return false;
  }
}

std::recursive_mutex& Mutex() { return runtime::Immortal<std::recursive_mutex>(); }

bool Conclude() {
  const Lock lock(Mutex());
  Leaks leaks;
  CountLeakedMemory(leaks);
  CountLeakedHandles(leaks);
  leaks.Report();
  return PrintSummary();
}

}  // namespace foothill::check
