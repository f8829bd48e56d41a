#include "support/property.h"

#include <hwy/targets.h>

#include "runtime/backend.h"

namespace foothill::test {

double Effort() {
  const char* effort = std::getenv("FOOTHILL_TEST_EFFORT");
  return effort == nullptr ? 1.0 : std::stod(effort);
}

void Property::ForSeeds(int count, const std::function<void()>& check, bool differ_by_target) {
  const auto seeds = static_cast<int>(count * Effort());
  for (int seed = 0; seed < seeds && !HasFailure(); ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    Choices& choose = *this;
    choose =
        Choices(seed * 64 + (differ_by_target ? std::countr_zero(static_cast<uint64_t>(GetParam())) : 0));
    cpu::Tuning& tuning = cpu::CurrentTuning() = tuning_;
    tuning.target = GetParam();
    tuning.threads = OneOf<int>({1, 2, 7});
    if (OneIn(2)) tuning.parallel_bytes = 0;
    if (OneIn(2)) tuning.cache_bytes = 0;
    check();
  }
}

std::vector<int64_t> TestedTargets() {
  std::vector<int64_t> targets = cpu::AvailableTargets();
  if (runtime::Backend::OfDevices().defers) targets.resize(1);
  return targets;
}

std::string TargetName(const testing::TestParamInfo<int64_t>& info) {
  return (info.param & (HWY_EMU128 | HWY_SCALAR)) != 0 ? "portable" : hwy::TargetName(info.param);
}

}  // namespace foothill::test
