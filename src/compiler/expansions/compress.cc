// Compress, as a running count and a scatter.
#include "compiler/expansions/expand.h"
#include "graph/creation.h"
#include "graph/elementwise.h"
#include "graph/indexing.h"
#include "graph/reductions.h"
#include "graph/views.h"

namespace foothill::compiler {

Goals Expansion(const Compress& step, int64_t /*piece*/) {
  using namespace graph;
  const Value mask = InputOf(step, Compress::kMask);
  const Value counts = CumulativeCount(mask);
  const Value total = Slice(counts, 0, counts.size() - 1, 1);
  const View& to = step.views[Compress::kChosen];
  Value chosen = Empty(to.shape(), to.dtype);
  if (step.Has(Compress::kValues))
    chosen = PutWhere(chosen, counts - 1, InputOf(step, Compress::kValues), mask);
  for (int64_t axis = 0, axes = std::ssize(step.shape); !step.Has(Compress::kValues) && axis < axes; ++axis) {
    const Value where = step.by_axis ? counts + (total * axis - 1) : counts * axes + (axis - axes);
    chosen =
        PutWhere(chosen, Reshape(where, step.shape), Coordinate(step.shape, axis), Reshape(mask, step.shape));
  }
  Goals goals;
  goals.outputs.emplace_back(to, chosen);
  goals.outputs.emplace_back(step.views[Compress::kCount], total);
  return goals;
}

}  // namespace foothill::compiler
