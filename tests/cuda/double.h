// Controls the double of CUDA, which runs kernels on the host.
#pragma once

#include <string>

namespace foothill::test {

// The next call of this function of cuda/calls.h fails.
void FailNext(const std::string& call, int code);
int LaunchCount();

}  // namespace foothill::test
