// The choice between cached and streamed stores, by timing both.
#pragma once

#include <array>
#include <atomic>
#include <chrono>

#include "backends/cpu/stores.h"

namespace foothill::cpu {

// Which is faster depends on the processor, on the shapes, and on how much of a shared cache is free. They
// differ by up to three times, and no threshold suits every machine. But programs repeat their calls, so a
// large plan is timed a few times each way, and then takes the faster. The result is the same either way.
class StoreTrial {
 public:
  // The runs of one plan. Threads that race on it can spoil only a choice, until the next trial.
  struct Record {
    std::atomic<int64_t> runs;
    std::atomic<bool> streams;
    std::array<std::atomic<int64_t>, 2> least_nanoseconds;  // By Stores.
  };
  // For a plan that is made anew for each run, as those of copies and of the Python package are. Plans that
  // print alike share one.
  static Record& SharedRecord(const Plan& plan);

  StoreTrial(const Plan& plan, Record& record);

  Stores stores() const { return stores_; }
  // When the plan has run.
  void Finish();

 private:
  Record& record_;
  Stores stores_;
  std::chrono::steady_clock::time_point start_;
};

}  // namespace foothill::cpu
