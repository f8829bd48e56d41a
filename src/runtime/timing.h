#pragma once

#include "runtime/observer.h"

namespace foothill::runtime {

// Calls run(kernels). If observers want times, `run` must name its kernels there, and be over when it
// returns.
template <class Run>
void Timed(int64_t stream, const Job& job, Run run) {
  if (!IsWanted(Detail::kTimes)) return run(nullptr);
  TaskRecord record{stream, job.name(), Time::clock::now(), &job};
  KernelNames kernels;
  try {
    run(&kernels);
  } catch (const Error&) {
    Notify(&Observer::OnTaskDone, record);
    throw;
  }
  record.kernels = &kernels;
  Notify(&Observer::OnTaskDone, record);
}

}  // namespace foothill::runtime
