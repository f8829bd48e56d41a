#include "backends/cpu/prepared_plan.h"

#include <memory>
#include <new>

#include "backends/cpu/prepared_steps.h"

namespace foothill::cpu {

PreparedPlan::~PreparedPlan() { delete steps(); }

// It takes no lock, which a fork could leave held. Of two threads that race, one wastes its work.
PreparedSteps* PreparedPlan::ForNextRun(const Plan& plan) {
  if (steps() != nullptr || !has_run_.exchange(true, std::memory_order_relaxed)) return steps();
  try {
    auto prepared = std::make_unique<PreparedSteps>();
    prepared->steps.reserve(plan.steps.size());
    for (const Step& step : plan.steps)
      prepared->steps.push_back(std::visit([](const auto& kind) { return PrepareStep(kind); }, step));
    PreparedSteps* first = nullptr;
    return steps_.compare_exchange_strong(first, prepared.get()) ? prepared.release() : first;
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

}  // namespace foothill::cpu
