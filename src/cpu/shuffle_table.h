// For rows that are shorter than a few vectors. Every row is the same rearrangement of its source, so a group
// of rows is a fixed list of (load, permute bytes, store), worked out once.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/fixed_vector.h"
#include "plan/plan.h"

namespace foothill::cpu {

inline constexpr int64_t kMaxShuffledRow = 256;

// For each byte of an output row, the offset of its source from the start of the source row.
using RowMap = FixedVector<int16_t, kMaxShuffledRow>;

struct ShuffleTable {
  static constexpr int64_t kMaxGroupBytes = 2048;

  struct Vector {
    int16_t from;
    int16_t to;
  };

  // The rows are adjacent on both sides and have no gaps, so that every load stays inside the tensor. The
  // lowest byte of a source row has offset `row_begin`. False if the table would not pay for these rows.
  bool Build(const RowMap& map, int64_t row_begin, const Loop& rows);

  Loop group;  // The rows in a group, and the steps from row to row.
  FixedVector<Vector, 256> vectors;
  alignas(64) std::array<uint8_t, 2 * kMaxGroupBytes> lanes;  // A permutation for each vector.
};

}  // namespace foothill::cpu
