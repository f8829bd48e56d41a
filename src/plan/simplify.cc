#include "plan/simplify.h"

#include <utility>

namespace foothill {

void DropUnitLoops(Walk& walk) {
  Loop* kept_end = walk.loops.begin();
  for (const Loop& loop : walk.loops) {
    if (loop.count != 1) *kept_end++ = loop;
  }
  while (walk.loops.end() != kept_end) walk.loops.pop_back();
}

void OrderByDestination(Walk& walk) {
  Loops& loops = walk.loops;
  for (size_t i = 0; i < loops.size(); ++i) {
    if (Loop& loop = loops[i]; loop.to_step < 0) {
      walk.from.offset += (loop.count - 1) * loop.from_step;
      walk.to.offset += (loop.count - 1) * loop.to_step;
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

void WidenRun(Move& move) {
  if (move.loops.empty()) return;
  const Loop inner = move.loops.back();
  if (inner.from_step != move.run || inner.to_step != move.run) return;
  move.run *= inner.count;
  move.loops.pop_back();
}

[[gnu::flatten]] void Simplify(Walk& walk) {
  DropUnitLoops(walk);
  OrderByDestination(walk);
  MergeLoops(walk.loops);
}

void Simplify(Move& move) {
  Simplify(static_cast<Walk&>(move));
  WidenRun(move);
}

}  // namespace foothill
