// Seeded random cases, run on every vector target that this CPU has.
#pragma once

#include <gtest/gtest.h>

#include "backends/cpu/tuning.h"
#include "core/profile.h"
#include "support/choices.h"

namespace foothill::test {

// FOOTHILL_TEST_EFFORT, which multiplies the number of cases, for a longer hunt.
double Effort();

class Property : public testing::TestWithParam<int64_t>, protected Choices {
 protected:
  Property() : Choices(0) {}
  ~Property() override { cpu::CurrentTuning() = tuning_; }

  // Runs `check` with each seed until one fails. The thresholds for threads and streaming vary with the seed,
  // so that small cases take the paths of large ones.
  void ForSeeds(int count, const std::function<void()>& check, bool differ_by_target = true);

 private:
  const cpu::Tuning tuning_ = cpu::CurrentTuning();
  const ScopedProfile unlimited_{Profile::kUnlimited};
};

// A GPU has no use for more than one.
std::vector<int64_t> TestedTargets();
std::string TargetName(const testing::TestParamInfo<int64_t>& info);

}  // namespace foothill::test

#define ON_EVERY_TARGET(suite) \
  INSTANTIATE_TEST_SUITE_P(Target, suite, testing::ValuesIn(TestedTargets()), TargetName)
