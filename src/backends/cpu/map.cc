#include "backends/cpu/evaluator.h"
#include "backends/cpu/lone_primitive.h"
#include "backends/cpu/steps.h"

namespace foothill::cpu {
namespace {

Tiling TilingOf(const Map& map) {
  const Program& program = map.program;
  const size_t last = program.loops.size() - 1;
  const auto along_rows = [&](int64_t most_columns) {
    const Tiling near = Tiling::Of(program, last, last - 1, most_columns);
    return last < 2 ? near
                    : near.Or(Tiling::Of(program, last, Tiling::LongestLoop(program, 0, last), most_columns));
  };
  if (program.Has(Op::kFold)) return along_rows(program.loops[last]);
  // A tile uses all of each line that it touches of a transposed input.
  const auto is_transposed = [last](const View& view) {
    const int64_t across = std::abs(view.axes[last].stride);
    return across >= kCacheLine && view.axes[last - 1].stride != 0 &&
           std::abs(view.axes[last - 1].stride) < kCacheLine;
  };
  if (last == 0 || program.loops[last] < Tiling::kShortRow ||
      std::ranges::none_of(program.operands, is_transposed))
    return along_rows(Tiling::kElements);
  return {last, last - 1, {std::min<int64_t>(program.loops[last - 1], 32), Tiling::kShortRow}};
}

}  // namespace

const char* RunStep(const Map& map, Addresses addresses, Stores stores) {
  const Program& program = map.program;
  if (stores == Stores::kCached && RunLonePrimitive(program, addresses)) return "one primitive";
  const Tiling tiling = TilingOf(map);
  const int64_t tiles = tiling.Count(program);
  ParallelFor(tiles, tiles > 1 ? program.Cost() : 0, [&](Span some) {
    Evaluator evaluator(program, program.code.size(), addresses, tiling, some.begin,
                        stores == Stores::kStreamed);
    evaluator.Evaluate();
    for (int64_t left = some.size() - 1; left > 0; --left) {
      evaluator.NextTile();
      evaluator.Evaluate();
    }
  });
  return "map";
}

}  // namespace foothill::cpu
