// Refusals and faults. They travel as exceptions, and become statuses at the edge of the C API.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include "acl/acl_base.h"
#include "aclnn/opdev/op_errno.h"
#include "core/format.h"

namespace foothill {

// What was wrong. One status covers all three, but Python has an exception for each.
enum class Topic : uint8_t { kValue, kDType, kIndex };

// What a failed call leaves behind on its thread. Programs probe with some calls, and the vendor keeps those
// out of the state, where they would be taken for the cause of a later failure.
enum class Leaves : uint8_t { kNothing, kMessage, kLastError, kBoth };

// Whose a refusal is. Each kind has one wording, which starts its message: see docs/refusals.md.
enum class Blame : uint8_t {
  kCaller,    // The call is wrong anywhere.
  kChip,      // The chip in use refuses it, by the vendor's word.
  kFoothill,  // A chip may well take it. The reason is a noun: what Foothill lacks.
};

constexpr const char* WordingOf(Blame blame) {
  return blame == Blame::kCaller ? "wrong anywhere: "
         : blame == Blame::kChip ? "refused by this chip: "
                                 : "Foothill lacks ";
}

struct Cause {
  constexpr Cause(int code, Topic about = Topic::kValue) : status(code), topic(about) {}
  constexpr Cause(int code, Leaves left) : status(code), leaves(left) {}
  int status;
  Topic topic = Topic::kValue;
  Leaves leaves = Leaves::kBoth;
  Blame blame = Blame::kCaller;
};

constexpr Cause ByChip(Cause cause = ACLNN_ERR_PARAM_INVALID) {
  cause.blame = Blame::kChip;
  return cause;
}
constexpr Cause Lacking(Cause cause = ACLNN_ERR_PARAM_INVALID) {
  cause.blame = Blame::kFoothill;
  return cause;
}

inline constexpr Cause kBadDType{ACLNN_ERR_PARAM_INVALID, Topic::kDType};
inline constexpr Cause kBadAxis{ACLNN_ERR_PARAM_INVALID, Topic::kIndex};

class Error : public std::runtime_error {
 public:
  Error(Cause cause, const std::string& reason) : std::runtime_error(reason), cause_(cause) {}
  Cause cause() const { return cause_; }
  Blame blame() const { return cause_.blame; }
  int status() const { return cause_.status; }
  Topic topic() const { return cause_.topic; }
  bool leaves(Leaves what) const { return cause_.leaves == what || cause_.leaves == Leaves::kBoth; }

 private:
  Cause cause_;
};

[[noreturn, gnu::cold, gnu::noinline]] inline void Throw(Cause cause, fmt::string_view message,
                                                         fmt::format_args args) {
  throw Error(cause, fmt::vformat(message, args));
}

// Out of line, so that a check costs its caller a comparison and no more.
template <class... Args>
[[noreturn, gnu::cold, gnu::noinline]] void Fail(Cause cause, fmt::format_string<const Args&...> message,
                                                 const Args&... args) {
  Throw(cause, message, fmt::make_format_args(args...));
}

}  // namespace foothill

// Macros, because the arguments of a message must not be worked out unless the check fails.
#define FH_CHECK(condition, status, ...) ((condition) ? void() : ::foothill::Fail(status, __VA_ARGS__))
#define FH_REQUIRE(condition, ...) FH_CHECK(condition, ACLNN_ERR_PARAM_INVALID, __VA_ARGS__)
// For what a chip may take. The message goes on from "Foothill lacks".
#define FH_IMPLEMENTED(condition, ...) FH_CHECK(condition, ::foothill::Lacking(), __VA_ARGS__)
