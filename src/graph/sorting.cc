#include "graph/sorting.h"

#include "graph/creation.h"
#include "graph/elementwise.h"
#include "graph/indexing.h"
#include "graph/node.h"
#include "graph/views.h"

namespace foothill::graph {

Sorted Sort(const Value& x, bool descends, int64_t most) {
  Shape shape = x.shape();
  shape.back() = std::min(shape.back(), most);
  const std::vector<Value> results = ResultsOf(foothill::Sort{{}, descends}, {Rounded(x)},
                                               {{Shaped(x.dtype, shape), Shaped(DType::kI64, shape)}});
  return {results[0], results[1]};
}

Value Lexsort(const Value& rows) {
  return ResultsOf(foothill::Lexsort{}, {Contiguous(Widened(rows))},
                   {{Shaped(DType::kI64, {rows.extent(0)})}}, true)[0];
}

Value PartitionPoint(const Value& rows, const Shape& shape,
                     const std::function<Value(const Value&)>& passes) {
  Value count = BroadcastTo(Integer(0), shape);
  // The answer is from count to count + open, which never goes past the row's end.
  for (int64_t open = rows.extent(-1); open > 0; open /= 2) {
    const int64_t step = open - open / 2;
    const Value ahead = Slice(rows, -1, step - 1, rows.extent(-1) - step + 1);
    count = Where(passes(TakeAlongAxis(ahead, -1, count)), count + Integer(step), count);
  }
  return count;
}

}  // namespace foothill::graph
