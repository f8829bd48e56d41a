// Refusals and faults. They travel as exceptions, and become statuses at the edge of the C API.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <stdexcept>
#include <string>

#include "acl/acl_base.h"
#include "aclnn/opdev/op_errno.h"

namespace foothill {

class Error : public std::runtime_error {
 public:
  Error(int status, const std::string& message) : std::runtime_error(message), status_(status) {}

  int status() const { return status_; }

 private:
  int status_;
};

// Out of line, so that a check costs its caller a comparison and no more.
template <class... Args>
[[noreturn, gnu::cold, gnu::noinline]] void Fail(int status, fmt::format_string<const Args&...> message,
                                                 const Args&... args) {
  throw Error(status, fmt::format(message, args...));
}

}  // namespace foothill

// Macros, because the arguments of a message must not be worked out unless the check fails.
#define FH_CHECK(condition, status, ...) ((condition) ? void() : ::foothill::Fail(status, __VA_ARGS__))
#define FH_REQUIRE(condition, ...) FH_CHECK(condition, ACLNN_ERR_PARAM_INVALID, __VA_ARGS__)
