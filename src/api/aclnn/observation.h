// Tells observers of an executor, whose descriptors they cannot read.
#pragma once

#include "api/aclnn/executor.h"

namespace foothill::api {

// At the end of phase one.
void NotifyPlanned(aclOpExecutor& executor, Plan& plan);
// At the start of phase two.
void NotifyLaunch(const aclOpExecutor& executor, const void* workspace, uint64_t workspace_bytes);

}  // namespace foothill::api
