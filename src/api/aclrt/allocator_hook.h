#pragma once

namespace foothill::api {

// If the process has torch_npu, its caching allocator will tell the observers that want it of each tensor's
// memory.
void AskAllocatorToReport();

}  // namespace foothill::api
