#include "observers/check/mode.h"

#include <atomic>

#include "core/settings.h"
#include "observers/check/blocks.h"
#include "observers/check/handles.h"
#include "observers/check/sarif.h"
#include "runtime/immortal.h"
#include "runtime/mutex.h"

namespace foothill::check {
namespace {

struct ModeMutex : runtime::Mutex {};
thread_local int lock_depth = 0;
bool is_forked = false;
std::atomic<bool> is_finalized = false;

// The other calls concern only the host.
bool NeedsRuntime(std::string_view call) {
  constexpr std::array kAlways = {"aclrtGetLastError", "aclrtPeekAtLastError", "aclrtGetSocName",
                                  "aclrtGetVersion",   "aclrtGetDeviceCount",  "aclrtGetRunMode"};
  return (call.starts_with("aclrt") || call.starts_with("aclStft") || call.starts_with("aclnn") ||
          call.starts_with("aclmdl")) &&
         std::ranges::find(kAlways, call) == kAlways.end();
}

}  // namespace

bool FixSwitch() noexcept {
  is_switch_fixed = true;
  try {
    return settings::FixCheckingMode();
  } catch (const std::exception&) {
    return false;
  }
}

bool PeekAtSwitch() noexcept {
  try {
    if (!settings::check.Read()) return false;
    settings::RequireValid();
    return true;
  } catch (const std::exception&) {
    return false;
  }
}

void EnterCall(const char* call, const char* suffix, const void* caller) noexcept {
  Site::Enter(call, suffix, caller);
  if (!is_finalized.load(std::memory_order_relaxed) || !NeedsRuntime(call) || !Enabled()) return;
  try {
    Report({Fault::kAfterFinalize,
            {},
            "it comes after aclFinalize, when a chip's runtime may be gone",
            {{"called", Site::Here()}}});
  } catch (const std::bad_alloc&) {  // The call goes on.
  }
}

void NoteInitialized() {
  const Lock lock;
  AddToSarif(nullptr);
  is_finalized = false;
}

void NoteFinalized() { is_finalized = true; }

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
  return HasFailed();
}

}  // namespace foothill::check
