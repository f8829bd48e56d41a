// What the checking mode and the trace need of an executor's descriptors.
#pragma once

#include "api/aclnn/executor.h"

namespace foothill::api {

// At the end of phase one.
void PrepareForObservers(aclOpExecutor& executor);
// At the start of phase two, in the checking mode.
void InspectLaunch(const aclOpExecutor& executor, const void* workspace, uint64_t workspace_bytes);

}  // namespace foothill::api
