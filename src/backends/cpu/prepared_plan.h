// What the back end keeps with a plan that may run many times.
#pragma once

#include <atomic>

#include "plan/plan.h"

namespace foothill::cpu {

struct PreparedSteps;

// It serves one plan, which must not change once it has run. Several threads may run it at once.
class PreparedPlan {
 public:
  PreparedPlan() = default;
  PreparedPlan(const PreparedPlan&) = delete;
  PreparedPlan& operator=(const PreparedPlan&) = delete;
  ~PreparedPlan();

  // Null at the first run, since most plans that run once never run again, and if there is no memory.
  PreparedSteps* ForNextRun(const Plan& plan) {
    PreparedSteps* steps = steps_.load(std::memory_order_acquire);
    if (steps != nullptr || !has_run_.exchange(true, std::memory_order_relaxed)) return steps;
    return Prepare(plan);
  }

 private:
  PreparedSteps* Prepare(const Plan& plan);

  std::atomic<PreparedSteps*> steps_ = nullptr;
  std::atomic<bool> has_run_ = false;
};

}  // namespace foothill::cpu
