// Order along the last axis. Sorts are stable, and NaN is the greatest value.
#pragma once

#include <functional>

#include "graph/value.h"

namespace foothill::graph {

struct Sorted {
  Value values;
  Value indices;  // Where each was, as an int64.
};
// Of each row, no more than the first `most`.
Sorted Sort(const Value& x, bool descends = false, int64_t most = INT64_MAX);
// The order of a real matrix's rows, which are compared element by element.
Value Lexsort(const Value& rows);

// A binary search for each element of `shape`, which the other axes of `rows` broadcast to: how many elements
// of its row pass the test. Those that do must come first.
Value PartitionPoint(const Value& rows, const Shape& shape, const std::function<Value(const Value&)>& passes);

}  // namespace foothill::graph
