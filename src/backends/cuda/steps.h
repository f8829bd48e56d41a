// Each of these queues the kernels of a step, and gives the name of the chief one.
#pragma once

#include "backends/cuda/launcher.h"

namespace foothill::cuda {

const char* RunStep(const Move& move, Launcher& launcher);
const char* RunStep(const Cast& cast, Launcher& launcher);
const char* RunStep(const Pad& pad, Launcher& launcher);
const char* RunStep(const Join& join, Launcher& launcher);
const char* RunStep(const Runs& runs, Launcher& launcher);
const char* RunStep(const Gather& gather, Launcher& launcher);
const char* RunStep(const Map& map, Launcher& launcher);
const char* RunStep(const Reduce& reduce, Launcher& launcher);
const char* RunStep(const Scan& scan, Launcher& launcher);
const char* RunStep(const Scatter& scatter, Launcher& launcher);
const char* RunStep(const Sort& sort, Launcher& launcher);
const char* RunStep(const Matmul& matmul, Launcher& launcher);

// For what no kernel can do as it stands. The step gets dense, aligned copies of its operands. If there is no
// second try, or that gives null, this waits for the GPU and has the CPU back end do the work.
const char* RunOnCopies(Step step, Launcher& launcher,
                        const std::function<const char*(const Step&)>& try_again = {});

inline const char* RunAnyStep(const Step& step, Launcher& launcher) {
  const auto run = [&](const auto& kind) {
    if constexpr (requires { RunStep(kind, launcher); }) {
      return RunStep(kind, launcher);
    } else {
      return RunOnCopies(kind, launcher);
    }
  };
  return std::visit(run, step);
}

// For a step that is made of others. `add` puts those in a plan, whose slots are the job's. So it may add no
// constants or temporaries.
inline void RunSteps(Launcher& launcher, const std::function<void(Plan&)>& add) {
  Plan plan;
  add(plan);
  for (const Step& step : plan.steps) RunAnyStep(step, launcher);
}

}  // namespace foothill::cuda
