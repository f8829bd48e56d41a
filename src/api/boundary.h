// The edge of the C API, where exceptions become a status and a message.
#pragma once

#include "api/lifetimes.h"
#include "api/signal_safety.h"
#include "core/error.h"

namespace foothill::api {

// The two halves of the API number the same faults differently.
enum class Family : uint8_t { kRuntime, kOperators };

// Keeps the exception in flight as this thread's newest message, and gives its status.
int ReportCurrentException(Family family, const char* call, const char* suffix = "") noexcept;

// The unread messages of this thread, or null. The text lasts until the next call of this function.
const char* TakeMessages() noexcept;

// This thread's latest failure among the codes of rt_error_codes.h, or 0.
int& LastRuntimeError() noexcept;

// For a call from a signal handler that has interrupted another, which may hold any lock. It takes none.
int RefuseInHandler(Family family, const char* call, const char* suffix = "") noexcept;

// For a feature that we lack. Programs take its status for no error and go on, so the reason is printed too.
aclError RefuseAndPrint(const char* call, const char* feature) noexcept;

// These are inlined, so that the return address is that of the entry point.
template <class Body>
[[gnu::always_inline]] inline int Guard(Family family, const char* call, Body body) noexcept {
  const CallScope scope;
  if (scope.InterruptsAnother()) return RefuseInHandler(family, call);
  Notify(&runtime::Observer::OnCall, call, "", __builtin_return_address(0));
  try {
    body();
    return ACL_SUCCESS;
  } catch (...) {
    return ReportCurrentException(family, call);
  }
}

template <class Body>
[[gnu::always_inline]] inline aclError RuntimeCall(const char* call, Body body) noexcept {
  return Guard(Family::kRuntime, call, body);
}

template <class Body>
[[gnu::always_inline]] inline int32_t AclnnCall(const char* call, Body body) noexcept {
  return Guard(Family::kOperators, call, body);
}

}  // namespace foothill::api

#define FH_SUPPORTED(condition, ...) FH_CHECK(condition, ACL_ERROR_RT_FEATURE_NOT_SUPPORT, __VA_ARGS__)

#define FH_NOT_NULL(pointer, status) FH_CHECK((pointer) != nullptr, status, #pointer " is null")

// A pointer that the call cannot do without. Each family has its own status for that.
#define FH_REQUIRED(pointer) FH_NOT_NULL(pointer, ACLNN_ERR_PARAM_NULLPTR)
