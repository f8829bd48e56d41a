#include "api/boundary.h"

#include <array>
#include <cstring>
#include <new>

#include "check/report.h"

namespace foothill::api {
namespace {

// Fixed buffers: a message must get through when memory has run out, and during a thread's destructors.
using Text = std::array<char, 4096>;
thread_local Text unread;
thread_local Text taken;

// Newest first. What no longer fits is lost from the old end.
void File(const char* call, const char* suffix, const char* message) {
  const Text older = unread;
  const char* separator = older[0] == '\0' ? "" : "\n";
  *fmt::format_to_n(unread.data(), unread.size() - 1, "{}{}: {}{}{}", call, suffix, message, separator,
                    older.data())
       .out = '\0';
}

void Remember(int status) {
  constexpr int kRuntimeBlock = 7;  // As in 107000, 207000 and 507000.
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

int Translate(Family family, const char* call, const char* suffix) {
  try {
    throw;
  } catch (const Error& error) {
    File(call, suffix, error.what());
    Remember(error.status());
    if (check::Enabled()) check::ReportFailure(error);
    return StatusIn(family, error.status());
  } catch (const std::bad_alloc&) {
    File(call, suffix, "the host is out of memory");
    return family == Family::kRuntime ? ACL_ERROR_RT_MEMORY_ALLOCATION : ACLNN_ERR_INNER_NULLPTR;
  } catch (const std::exception& error) {
    File(call, suffix, error.what());
  } catch (...) {
    File(call, suffix, "an unknown exception was thrown");
  }
  return StatusIn(family, ACLNN_ERR_INNER);
}

}  // namespace

int ReportCurrentException(Family family, const char* call, const char* suffix) noexcept {
  const int status = Translate(family, call, suffix);
  Remember(status);
  return status;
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
