// Controls the double of CUDA, which runs kernels on the host.
#pragma once

#include <mutex>
#include <string>

namespace foothill::test {

// The next call of this function of backends/cuda/calls.h fails.
void FailNext(const std::string& call, int code);
int CallCount(const std::string& call);
// While the result lasts, the host sees no event reached.
std::unique_lock<std::mutex> HoldEvents();
// Whether this thread has a GPU selected.
bool HasContext();

}  // namespace foothill::test
