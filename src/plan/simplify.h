// Passes that make a walk shorter without changing what it does. They assume that no two iterations write the
// same byte and that none writes what another reads, so the order of iterations is free.
#pragma once

#include "plan/plan.h"

namespace foothill {

void DropUnitLoops(Walk& walk);

// Turns round each loop that writes backwards, then puts the longest destination step outermost.
void OrderByDestination(Walk& walk);

// Merges each loop that continues the one inside it, on both sides.
void MergeLoops(Loops& loops);

// Folds an innermost loop that is contiguous on both sides into the run.
void WidenRun(Move& move);

// All of the above that apply, in that order.
void Simplify(Walk& walk);
void Simplify(Move& move);

}  // namespace foothill
