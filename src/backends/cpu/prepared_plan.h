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
  PreparedSteps* ForNextRun(const Plan& plan);
  // Null until that has made them.
  PreparedSteps* steps() const { return steps_.load(std::memory_order_acquire); }

 private:
  std::atomic<PreparedSteps*> steps_ = nullptr;
  std::atomic<bool> has_run_ = false;
};

}  // namespace foothill::cpu
