// Refusals and faults. They travel as exceptions, and become statuses at the edge of the C API.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <stdexcept>
#include <string>

#include "acl/acl_base.h"
#include "aclnn/opdev/op_errno.h"

namespace foothill {

// What was wrong. One status covers all three, but Python has an exception for each.
enum class Topic : uint8_t { kValue, kDType, kIndex };

// What a failed call leaves behind on its thread. Programs probe with some calls, and the vendor keeps those
// out of the state, where they would be taken for the cause of a later failure.
enum class Leaves : uint8_t { kNothing, kMessage, kLastError, kBoth };

struct Cause {
  constexpr Cause(int code, Topic about = Topic::kValue) : status(code), topic(about) {}
  constexpr Cause(int code, Leaves left) : status(code), leaves(left) {}
  int status;
  Topic topic = Topic::kValue;
  Leaves leaves = Leaves::kBoth;
};
inline constexpr Cause kBadDType{ACLNN_ERR_PARAM_INVALID, Topic::kDType};
inline constexpr Cause kBadAxis{ACLNN_ERR_PARAM_INVALID, Topic::kIndex};

class Error : public std::runtime_error {
 public:
  Error(Cause cause, const std::string& message) : std::runtime_error(message), cause_(cause) {}
  int status() const { return cause_.status; }
  Topic topic() const { return cause_.topic; }
  bool leaves(Leaves what) const { return cause_.leaves == what || cause_.leaves == Leaves::kBoth; }

 private:
  Cause cause_;
};

// Out of line, so that a check costs its caller a comparison and no more.
template <class... Args>
[[noreturn, gnu::cold, gnu::noinline]] void Fail(Cause cause, fmt::format_string<const Args&...> message,
                                                 const Args&... args) {
  throw Error(cause, fmt::format(message, args...));
}

}  // namespace foothill

// Macros, because the arguments of a message must not be worked out unless the check fails.
#define FH_CHECK(condition, status, ...) ((condition) ? void() : ::foothill::Fail(status, __VA_ARGS__))
#define FH_REQUIRE(condition, ...) FH_CHECK(condition, ACLNN_ERR_PARAM_INVALID, __VA_ARGS__)
