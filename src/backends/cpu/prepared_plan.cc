#include "backends/cpu/prepared_plan.h"

#include <memory>
#include <new>

#include "backends/cpu/prepared_steps.h"
#include "backends/cpu/tuning.h"

namespace foothill::cpu {

PreparedPlan::~PreparedPlan() { delete steps_.load(std::memory_order_acquire); }

// It takes no lock, which a fork could leave held. Of two threads that race, one wastes its work.
PreparedSteps* PreparedPlan::Prepare(const Plan& plan) {
  try {
    auto prepared = std::make_unique<PreparedSteps>();
    prepared->target = CurrentTuning().target;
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
