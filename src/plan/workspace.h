// Temporaries first get a place each, and are then packed so that those that are never alive together share
// one.
#pragma once

#include "plan/plan.h"

namespace foothill {

// Claims `bytes` more of the plan's workspace.
Place Reserve(Plan& plan, int64_t bytes);

// When the plan has all of its steps, and its back end has reserved what they need.
void PackWorkspace(Plan& plan);

}  // namespace foothill
