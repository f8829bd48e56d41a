// A plan says which bytes go where. It names buffers by slot, never by address, so it can be run again on
// other memory; and it names no operator, so every back end serves all of them.
#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/small_vector.h"
#include "core/view.h"

namespace foothill {

inline constexpr int kWorkspaceSlot = 0;
inline constexpr int kConstantSlot = 1;  // Plan::constant.
inline constexpr int kFirstOperandSlot = 2;

using Byte = uint8_t;

// Of every allocation on a device. The vendor promises 64, but its chips give this, and programs rely on it.
inline constexpr int64_t kAllocationAlignment = 512;

// The address of each slot.
using Addresses = std::span<Byte* const>;

inline Byte* Resolve(Addresses addresses, Place place) { return addresses[place.slot] + place.offset; }

// Steps are in bytes, and may be 0 or negative.
struct Loop {
  int64_t count;
  int64_t from_step;
  int64_t to_step;

  bool operator==(const Loop&) const = default;
};

// Outermost first. No loops means one iteration.
using Loops = FixedVector<Loop, kMaxAxes>;

inline int64_t Iterations(const Loops& loops) {
  int64_t count = 1;
  for (const Loop& loop : loops) count *= loop.count;
  return count;
}

// Two places that advance together.
struct Walk {
  Place from;
  Place to;
  Loops loops;
};

// Copies `run` adjacent bytes at each iteration.
struct Move : Walk {
  int64_t run;
};

// Converts one element at each iteration.
struct Cast : Walk {
  DType from_type;
  DType to_type;
};

// A stretch of a padded row: `count` elements from source position `first`, or the plan's constant.
struct Segment {
  enum class Source : uint8_t { kForward, kBackward, kRepeated, kConstant };

  int64_t count;
  int64_t first;
  Source source;

  int64_t direction() const { return source == Source::kForward ? 1 : source == Source::kBackward ? -1 : 0; }
  bool operator==(const Segment&) const = default;
};

using Segments = FixedVector<Segment, 3>;

// Writes one row at each iteration, as its segments in turn.
struct Pad : Walk {
  int64_t length() const {
    int64_t sum = 0;
    for (const Segment& segment : segments) sum += segment.count;
    return sum;
  }

  Loop row;  // Its count is the length of the source row.
  int64_t width;
  Segments segments;
};

// Copies `rows` rows of each strip. The strips of a row lie side by side in the joined tensor, so that a back
// end can visit it in order.
struct Join {
  struct Strip {
    Place from;
    Place to;
    int64_t from_step;
    int64_t to_step;
    int64_t column;  // The bytes of the strips before this one.
    int64_t bytes;
  };

  int64_t row_bytes() const { return strips.back().column + strips.back().bytes; }
  // Whether the strips are written side by side, as the rows of one tensor.
  bool WritesWholeRows() const;

  // What it does to one strip.
  Move MoveOf(const Strip& strip) const;

  Loops outer;  // Around the rows, with the same steps for every strip. Most joins have none.
  int64_t rows;
  std::vector<Strip> strips;
};

// Writes each index i counts[i] times. If the counts do not add up to `total`, it fails and writes nothing.
struct Runs {
  Place from;
  Place to;
  Loop counts;    // Its to_step is the distance between output elements.
  int64_t width;  // Of a count and of an index: 4 or 8.
  int64_t total;
  bool writes;  // If not, it only checks.
};

// A Move for each of `picks.count` indices. On one side it is that many steps along, and on the other it is
// at the index's own position. If an index is not below `extent`, it fails and writes nothing.
struct Gather : Move {
  Place indices;
  int64_t index_step;
  int64_t index_width;  // 4 or 8.
  int64_t extent;
  Loop picks;
  bool scatters;  // Whether the indices choose the destination. Then the last of equal ones wins.
};

using Step = std::variant<Move, Cast, Pad, Join, Runs, Gather>;

struct Plan {
  Plan() {}  // NOLINT(modernize-use-equals-default): as for SmallVector.

  // Whether a step reads counts or indices, and so may fail.
  bool ChecksData() const;

  SmallVector<Step, 1> steps;  // They run in order.
  int64_t workspace_bytes = 0;
  int64_t written_bytes = 0;  // By all steps: a measure of the work.
  std::array<Byte, kMaxWidth> constant{};
  std::shared_ptr<const std::string> operands;  // Their types and shapes, if a trace is being written.
};

// What a back end ran a plan with, for the trace.
using KernelNames = std::set<std::string_view>;

// Claims `bytes` more of the plan's workspace.
Place Reserve(Plan& plan, int64_t bytes);

// One line for each step, up to a screenful.
std::string ToString(const Plan& plan);

// A visitor for std::visit, made of lambdas.
template <class... Cases>
struct Match : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Match(Cases...) -> Match<Cases...>;

}  // namespace foothill
