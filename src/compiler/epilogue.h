#pragma once

#include "plan/plan.h"

namespace foothill::compiler {

// The plan ends in a Matmul and another step, which is the last to read its result. Makes that step the
// matmul's epilogue, if it can be one and that saves a pass over memory.
void FuseEpilogue(Plan& plan);

}  // namespace foothill::compiler
