#include "api/boundary.h"

#include <sys/prctl.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <new>
#include <utility>

#include "core/profile.h"
#include "hccl/hccl_types.h"

namespace foothill::api {
namespace {

// Fixed buffers: a message must get through when memory has run out, and during a thread's destructors.
using Text = std::array<char, 4096>;
thread_local Text unread;
thread_local Text taken;
// Whether the unread text has been printed. Left behind a later message, it would seem to explain that one.
thread_local bool is_printed = false;

// Newest first. What no longer fits is lost from the old end.
void AddMessage(const char* call, const char* suffix, const char* message, const char* wording = "",
                const char* remark = "") {
  const Text older = std::exchange(is_printed, false) ? Text() : unread;
  const char* separator = older[0] == '\0' ? "" : "\n";
  size_t size = 0;
  for (const std::string_view part : {call, suffix, ": ", wording, message, remark, separator, older.data()})
    size += part.copy(&unread[size], unread.size() - 1 - size);
  unread[size] = '\0';
}

// These are no refusals: the call may be sound, but the machine or a peer has let it down.
bool IsSystemFailure(int status) {
  constexpr std::array kSystemFailures = std::to_array<int>(
      {ACL_ERROR_RT_MEMORY_ALLOCATION, ACL_ERROR_RT_INTERNAL_ERROR, ACL_ERROR_RT_DRV_INTERNAL_ERROR,
       ACL_ERROR_RT_NO_DEVICE, ACL_ERROR_RT_STREAM_SYNC_TIMEOUT, ACL_ERROR_RT_EVENT_SYNC_TIMEOUT,
       ACL_ERROR_RT_WAIT_TIMEOUT, ACL_ERROR_RT_TASK_TIMEOUT, ACLNN_ERR_INNER, HCCL_E_REMOTE, HCCL_E_TIMEOUT,
       HCCL_E_TCP_CONNECT, HCCL_E_SYSCALL, HCCL_E_UNAVAIL});
  return std::ranges::count(kSystemFailures, status) != 0;
}

void AddMessage(const char* call, const char* suffix, const Error& error) {
  std::array<char, 64> chip{};
  if (error.blame() == Blame::kChip && CurrentProfile() < Profile::kDefault &&
      CurrentProfile() == ProcessSoc().profile)
    std::snprintf(chip.data(), chip.size(), " (the chip is an %s)", ProcessSoc().name.c_str());
  const bool is_refusal = error.blame() != Blame::kCaller || !IsSystemFailure(error.status());
  AddMessage(call, suffix, error.what(), is_refusal ? WordingOf(error.blame()) : "", chip.data());
}

// With TASK_QUEUE_ENABLE at 1 or 2, a thread of torch_npu's makes the calls. A failure ends it, and torch_npu
// then drops all work in silence, so that a program would read tensors that nothing wrote.
void PrintIfOnQueueThread(const char* messages) {
  std::array<char, 16> name{};
  if (prctl(PR_GET_NAME, name.data()) != 0 || std::string_view(name.data()) != "acl_thread") return;
  std::fprintf(
      stderr,
      "foothill: %.*s\nfoothill: after that failure torch_npu drops later operators, whose results are then "
      "wrong; to go on after one, set TASK_QUEUE_ENABLE=0\n",
      static_cast<int>(std::strcspn(messages, "\n")), messages);
}

void SetLastError(int status) {
  constexpr int kRuntimeBlock = 7;  // As in 107000, 207000 and 507000.
  // PyTorch's adapter takes this one for no error at all, so a stale one would hide every later failure.
  if (status == ACL_ERROR_RT_FEATURE_NOT_SUPPORT) return;
  if (status / 1000 % 100 == kRuntimeBlock) LastRuntimeError() = status;
}

int StatusIn(Family family, int status) {
  constexpr int kBlock = 1000;
  const bool is_operators =
      status / kBlock == ACLNN_ERR_PARAM_NULLPTR / kBlock || status / kBlock == ACLNN_ERR_INNER / kBlock;
  if (family == Family::kOperators) return is_operators ? status : ACLNN_ERR_RUNTIME_ERROR;
  if (status == ACLNN_ERR_PARAM_NULLPTR) return ACL_ERROR_INVALID_PARAM;
  if (status == ACLNN_ERR_PARAM_INVALID) return ACL_ERROR_RT_PARAM_INVALID;
  return is_operators ? ACL_ERROR_RT_INTERNAL_ERROR : status;
}

void AnnounceRefusal(const char* call, Cause cause, const char* reason) noexcept {
  try {
    if (runtime::Observer::AnyAttached()) Announce(&runtime::Observer::OnRefusal, call, Error(cause, reason));
  } catch (const std::exception&) {  // The caller still gets the status.
  }
}

// For a failure that is not an Error.
int Report(const char* call, const char* suffix, const char* message, int status) {
  AddMessage(call, suffix, message);
  SetLastError(status);
  return status;
}

}  // namespace

int ReportCurrentException(Family family, const char* call, const char* suffix) noexcept {
  try {
    throw;
  } catch (const Error& error) {
    const int status = StatusIn(family, error.status());
    // PyTorch's adapter shows the last error in place of an operator's status, however old it is.
    if (family == Family::kOperators && status == error.status() && LastRuntimeError() != ACL_SUCCESS) {
      Text remark{};
      std::snprintf(remark.data(), remark.size(), "the status is %d; %d is left from an earlier call", status,
                    LastRuntimeError());
      AddMessage(call, suffix, remark.data());
    }
    if (error.leaves(Leaves::kMessage)) AddMessage(call, suffix, error);
    // Of an operator, only the failure of the runtime inside it is kept.
    if (error.leaves(Leaves::kLastError)) SetLastError(family == Family::kRuntime ? status : error.status());
    Notify(&runtime::Observer::OnFailure, error);
    AnnounceRefusal(call, error.cause(), error.what());
    if (error.leaves(Leaves::kMessage)) PrintIfOnQueueThread(unread.data());
    return status;
  } catch (const std::bad_alloc&) {
    return Report(call, suffix, "the host is out of memory",
                  family == Family::kRuntime ? ACL_ERROR_RT_MEMORY_ALLOCATION : ACLNN_ERR_INNER_NULLPTR);
  } catch (const std::exception& error) {
    return Report(call, suffix, error.what(), StatusIn(family, ACLNN_ERR_INNER));
  } catch (...) {
    return Report(call, suffix, "an unknown exception was thrown", StatusIn(family, ACLNN_ERR_INNER));
  }
}

int RefuseInHandler(Family family, const char* call, const char* suffix) noexcept {
  AddMessage(
      call, suffix,
      "a way to serve a signal handler that has interrupted another of its calls, so this one did nothing; "
      "set a flag in the handler, and make the call after it has returned",
      WordingOf(Blame::kFoothill));
  SetLastError(ACL_ERROR_RT_INTERNAL_ERROR);
  return StatusIn(family, ACL_ERROR_RT_INTERNAL_ERROR);
}

aclError RefuseAndPrint(const char* call, const char* feature) noexcept {
  static constinit std::atomic<const char*> last_printed = nullptr;
  const bool is_only_message = unread[0] == '\0' || is_printed;
  AddMessage(call, "", feature, WordingOf(Blame::kFoothill));
  is_printed = is_only_message;
  AnnounceRefusal(call, Lacking(), feature);
  if (last_printed.exchange(feature) != feature)
    std::fprintf(stderr, "foothill: %s: %s%s\n", call, WordingOf(Blame::kFoothill), feature);
  return ACL_ERROR_RT_FEATURE_NOT_SUPPORT;
}

int& LastRuntimeError() noexcept {
  thread_local int status = ACL_SUCCESS;
  return status;
}

const char* TakeMessages() noexcept {
  if (unread[0] == '\0') return nullptr;
  taken = unread;
  unread[0] = '\0';
  return taken.data();
}

}  // namespace foothill::api
