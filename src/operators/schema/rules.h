// What a declaration says that an argument must be. All rules are checked before the body runs.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "operators/schema/support.h"

namespace foothill::ops {

struct Rules {
  // Another tensor of the call.
  struct Other {
    const char* name = nullptr;
    int index = -1;
  };
  enum class Layout : uint8_t { kAny, kChannelsFirst, kChannelsFirstOrLast };
  static constexpr uint8_t kAnyRank = 255;
  static constexpr double kUnbounded = std::numeric_limits<double>::infinity();

  std::optional<Support> dtypes;  // If they are not the operator's.
  bool has_more = false;          // Than those, to be checked before the body.
  Other same_dtype;
  Other same_shape;
  Other same_format;
  uint8_t least_rank = 0;
  uint8_t most_rank = kAnyRank;
  Layout layout = Layout::kAny;
  bool is_plain = false;
  bool is_single = false;
  bool holds_indices = false;
  bool is_lacked = false;
  bool skips_blanks = false;
  bool takes_any_kind = false;
  double least = -kUnbounded;
  double most = kUnbounded;
  const char* choices = nullptr;
  const char* why_unused = nullptr;
};

// ---- The words of a declaration. A Support is one too. An optional tensor that is missing breaks no rule.

#define FH_RULE(statement) return [=](Rules& rules) { rules.has_more = true, (statement); }

constexpr auto SameDType(const char* other) { FH_RULE(rules.same_dtype.name = other); }
constexpr auto SameShape(const char* other) { FH_RULE(rules.same_shape.name = other); }
constexpr auto SameFormat(const char* other) { FH_RULE(rules.same_format.name = other); }
// The same dtype and shape.
constexpr auto Like(const char* other) { FH_RULE(rules.same_dtype.name = rules.same_shape.name = other); }
constexpr auto Rank(uint8_t least, uint8_t most) {
  FH_RULE((rules.least_rank = least, rules.most_rank = most));
}
constexpr auto Rank(uint8_t rank) { return Rank(rank, rank); }
constexpr auto RankFrom(uint8_t least) { return Rank(least, kMaxRank); }
// Whatever its rank.
constexpr auto OneElement() { FH_RULE(rules.is_single = true); }
// int32 or int64 on every chip, with at most one axis.
constexpr auto IndexList() { FH_RULE((rules.holds_indices = true, rules.most_rank = 1)); }
// Format NCL, NCHW or NCDHW, as the rank has it. The second allows NHWC too.
constexpr auto ChannelsFirst() { FH_RULE(rules.layout = Rules::Layout::kChannelsFirst); }
constexpr auto ChannelsFirstOrLast() { FH_RULE(rules.layout = Rules::Layout::kChannelsFirstOrLast); }
// In no private format. Any other tensor is converted from and to one.
constexpr auto Plain() { FH_RULE(rules.is_plain = true); }
// An option that Foothill lacks, and so must be missing or empty.
constexpr auto Lacked() { FH_RULE(rules.is_lacked = true); }
// A list's entries of shape [0] may have any dtype.
constexpr auto SkipsBlanks() { FH_RULE(rules.skips_blanks = true); }
// Other outputs must be of their result's kind or a higher one: no integer stores a float.
constexpr auto AnyKind() { FH_RULE(rules.takes_any_kind = true); }
// For a number of any kind. `choices` says what each value means.
constexpr auto Between(double least, double most, const char* choices = nullptr) {
  FH_RULE((rules.least = least, rules.most = most, rules.choices = choices));
}
constexpr auto AtLeast(double least) { return Between(least, Rules::kUnbounded); }

#undef FH_RULE

// Each rule but the dtypes, in words.
std::vector<std::string> Describe(const Rules& rules);

}  // namespace foothill::ops
