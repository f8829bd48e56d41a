// The steps that move data. They know the width of an element but not its type, unless they convert it.
#pragma once

#include <vector>

#include "plan/step.h"

namespace foothill {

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

inline Work Writing(int64_t bytes) { return {bytes, bytes}; }

// Copies `run` adjacent bytes at each iteration.
struct Move {
  static constexpr const char* kName = "move";
  void ForEachOperand(const OperandVisitor& visit);
  Work work() const { return Writing(Iterations(loops) * run); }
  bool CanFail() const { return false; }
  std::string Details() const;

  Place from;
  Place to;
  Loops loops;
  int64_t run;
};

// Converts one element at each iteration.
struct Cast {
  static constexpr const char* kName = "cast";
  void ForEachOperand(const OperandVisitor& visit);
  Work work() const { return Writing(Iterations(loops) * Width(to_type)); }
  bool CanFail() const { return false; }
  std::string Details() const;

  Place from;
  Place to;
  Loops loops;
  DType from_type;
  DType to_type;
};

// A stretch of a padded row: `count` elements from source position `first`, or of a constant.
struct Segment {
  enum class Source : uint8_t { kForward, kBackward, kRepeated, kConstant };

  int64_t count;
  int64_t first;
  Source source;

  int64_t direction() const { return source == Source::kForward ? 1 : source == Source::kBackward ? -1 : 0; }
  bool operator==(const Segment&) const = default;
};

using Segments = FixedVector<Segment, 3>;

// Writes one row at each iteration, as its segments in turn. Between them they read all of the source row.
struct Pad {
  static constexpr const char* kName = "pad";
  void ForEachOperand(const OperandVisitor& visit);
  Work work() const { return Writing(Iterations(loops) * length() * width); }
  bool CanFail() const { return false; }
  std::string Details() const;

  int64_t length() const {
    int64_t sum = 0;
    for (const Segment& segment : segments) sum += segment.count;
    return sum;
  }

  Place from;
  Place to;
  Loops loops;
  Loop row;  // Its count is the length of the source row.
  int64_t width;
  Segments segments;
  Place constant;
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

  static constexpr const char* kName = "join";
  void ForEachOperand(const OperandVisitor& visit);
  Work work() const { return Writing(Iterations(outer) * rows * row_bytes()); }
  bool CanFail() const { return false; }
  std::string Details() const;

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
  static constexpr const char* kName = "runs";
  void ForEachOperand(const OperandVisitor& visit);
  Work work() const;
  bool CanFail() const { return true; }
  std::string Details() const;

  Place from;
  Place to;
  Loop counts;    // Its to_step is the distance between output elements.
  int64_t width;  // Of a count and of an index: 4 or 8.
  int64_t total;
  bool writes;  // If not, it only checks.
};

// A Move for each of `picks.count` indices. On one side it is that many steps along, and on the other it is
// at the index's own position. If an index is not below `extent`, it fails and writes nothing.
struct Gather {
  static constexpr const char* kName = "gather";
  void ForEachOperand(const OperandVisitor& visit);
  Work work() const { return Writing(Iterations(loops) * picks.count * run); }
  bool CanFail() const { return true; }
  std::string Details() const;

  Place from;
  Place to;
  Loops loops;
  int64_t run;
  Place indices;
  int64_t index_step;
  int64_t index_width;  // 4 or 8.
  int64_t extent;
  Loop picks;
  bool scatters;  // Whether the indices choose the destination. Then the last of equal ones wins.
};

}  // namespace foothill
