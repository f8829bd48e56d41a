#include "plan/simplify.h"

#include <utility>

namespace foothill {

void DropUnitLoops(Loops& loops) {
  Loop* kept_end = loops.begin();
  for (const Loop& loop : loops) {
    if (loop.count != 1) *kept_end++ = loop;
  }
  while (loops.end() != kept_end) loops.pop_back();
}

void OrderByDestination(Place& from, Place& to, Loops& loops) {
  for (size_t i = 0; i < loops.size(); ++i) {
    if (Loop& loop = loops[i]; loop.to_step < 0) {
      from.offset += (loop.count - 1) * loop.from_step;
      to.offset += (loop.count - 1) * loop.to_step;
      loop = {loop.count, -loop.from_step, -loop.to_step};
    }
    // An insertion sort, because the few loops are nearly always in order already.
    for (size_t j = i; j > 0 && loops[j - 1].to_step < loops[j].to_step; --j)
      std::swap(loops[j - 1], loops[j]);
  }
}

void MergeLoops(Loops& loops) {
  for (size_t i = loops.size(); i-- > 1;) {
    Loop& outer = loops[i - 1];
    const Loop inner = loops[i];
    if (outer.from_step == inner.count * inner.from_step && outer.to_step == inner.count * inner.to_step) {
      outer = {outer.count * inner.count, inner.from_step, inner.to_step};
      loops.erase(i);
    }
  }
}

void WidenRun(Loops& loops, int64_t& run) {
  if (loops.empty()) return;
  const Loop inner = loops.back();
  if (inner.from_step != run || inner.to_step != run) return;
  run *= inner.count;
  loops.pop_back();
}

[[gnu::flatten]] void SimplifyLoops(Place& from, Place& to, Loops& loops) {
  DropUnitLoops(loops);
  OrderByDestination(from, to, loops);
  MergeLoops(loops);
}

}  // namespace foothill
