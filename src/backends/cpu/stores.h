// Whether a plan writes through the cache or past it.
#pragma once

#include <chrono>

#include "plan/plan.h"

namespace foothill::cpu {

enum class Stores : uint8_t { kCached, kStreamed };

// Which is faster depends on the processor, on the shapes, and on how much of a shared cache is free. They
// differ by up to three times, and no threshold suits every machine. But programs repeat their calls, so a
// large plan is timed a few times each way, and then takes the faster. The result is the same either way.
class StoreTrial {
 public:
  explicit StoreTrial(const Plan& plan);

  Stores stores() const { return stores_; }
  // When the plan has run.
  void Finish();

 private:
  struct Record;

  Record* record_;
  Stores stores_;
  std::chrono::steady_clock::time_point start_;
};

}  // namespace foothill::cpu
