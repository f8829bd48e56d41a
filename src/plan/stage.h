#pragma once

#include <optional>

#include "plan/plan.h"

namespace foothill {

// A call acts as if it read all of its inputs first. If at these addresses a step would read an input after
// another operand has overwritten it, gives a plan that copies that input to the workspace beforehand. A step
// that reads an output through the output's own slot sees what was written there. A copy of bytes onto
// themselves is left out.
std::optional<Plan> StageOverlaps(const Plan& plan, Addresses addresses);

// Gives an operand the strides of a dense copy of the elements that it uses. The result makes that copy, once
// the caller has found it a place.
Move MakeDense(const Operand& operand);

}  // namespace foothill
