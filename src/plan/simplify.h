// Passes that make the loops of a step fewer without changing what it does. They assume that no two
// iterations write the same byte and that none writes what another reads, so the order of iterations is free.
#pragma once

#include "plan/moves.h"

namespace foothill {

void DropUnitLoops(Loops& loops);

// Turns round each loop that writes backwards, then puts the longest destination step outermost.
void OrderByDestination(Place& from, Place& to, Loops& loops);

// Merges each loop that continues the one inside it, on both sides.
void MergeLoops(Loops& loops);

// Folds an innermost loop that is contiguous on both sides into the run.
void WidenRun(Loops& loops, int64_t& run);

// The first three, in that order.
void SimplifyLoops(Place& from, Place& to, Loops& loops);

template <class Step>
void Simplify(Step& step) {
  SimplifyLoops(step.from, step.to, step.loops);
  if constexpr (requires { step.run; }) WidenRun(step.loops, step.run);
}

}  // namespace foothill
