#pragma once

#include <string>

namespace foothill::summary {

// The operator that PyTorch's fallback on the CPU is computing in this thread, such as "aten::geqrf", or
// nothing. torch_npu tells only stderr, so this reads the stack.
std::string OperatorOnHost();

}  // namespace foothill::summary
