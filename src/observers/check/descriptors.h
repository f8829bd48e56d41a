// The faults in what a client gives to phase two, which show before any memory is looked at.
#pragma once

#include "runtime/observer.h"

namespace foothill::check {

// Warns of a layout that a chip would not take.
void CheckLayout(const runtime::Operand& operand);
void CheckWorkspaceSize(const void* workspace, uint64_t bytes, uint64_t needed);

}  // namespace foothill::check
