// From one call to others like it. Nothing here knows an operator: a change is a guess, and phase one tells
// whether the call is still valid.
#pragma once

#include "fuzz/trial.h"
#include "plan/plan.h"

namespace foothill::test {

// Null if phase one refuses the call.
std::shared_ptr<const Plan> PlanOf(const ops::Operator& op, const Sample& call);

void ReplaceDType(const ops::Operator& op, Sample& call, aclDataType from, aclDataType to);

// One random change of shapes, dtypes or options. The call's tensors have no memory.
void Mutate(Choices& choose, const ops::Operator& op, Sample& call);

// A random walk of such changes, which keeps those that leave the call valid and quick.
void MutateValidly(Choices& choose, const ops::Operator& op, Sample& call);

// The same for its scalars and floating-point options, which that leaves alone.
void MutateRealsValidly(Choices& choose, const ops::Operator& op, Sample& call);

// One extent, wherever it is, becomes huge or negative.
void MakeAnExtentExtreme(Choices& choose, const ops::Operator& op, Sample& call);

}  // namespace foothill::test
