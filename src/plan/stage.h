// Makes a plan safe for inputs that overlap its outputs.
#pragma once

#include <optional>

#include "plan/plan.h"

namespace foothill {

// A plan that first copies to the workspace whatever `plan` would both read and write at these addresses.
// Nothing if there is no such byte.
std::optional<Plan> StageOverlaps(const Plan& plan, Addresses addresses);

}  // namespace foothill
