#pragma once

#include "plan/plan.h"

namespace foothill::cpu {

// Runs a Map's program if it is one binary primitive on dense rows of one float type, and otherwise gives
// false. Most calls of a model are such, and are over before an Evaluator could be set up.
bool RunLonePrimitive(const Program& program, Addresses addresses);

}  // namespace foothill::cpu
