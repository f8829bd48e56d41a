// Signals, limits and forks.
#include <gmock/gmock.h>

#include "runtime/backend.h"
#include "support/scenario.h"

namespace foothill::test {
namespace {

class Hardship : public testing::Test {
 protected:
  void SetUp() override {
    if (IS_NATIVE == 0) GTEST_SKIP() << "a sanitizer or an emulator has threads, locks and memory of its own";
    if (runtime::Backend::OfDevices().defers)
      GTEST_SKIP() << "so has CUDA's driver, which also dies at a fork";
  }

  static Transcript Run(const std::string& environment, const std::string& arguments) {
    return RunScenario(environment + " timeout -s KILL 60", arguments);
  }
};

TEST_F(Hardship, ExitFromASignalHandler) {
  for (int i = 0; i < 20 && !HasFailure(); ++i) {
    for (const char* scenario : {"exit-from-handler", "exit-from-handler long"}) {
      const Transcript run = Run("", scenario);
      EXPECT_EQ(run.exit_status, 7) << scenario;
      EXPECT_EQ(run.out, "") << scenario;
    }
  }
}

TEST_F(Hardship, OurThreadsTakeNoSignals) { EXPECT_EQ(Run("", "sigwait").exit_status, 0); }

TEST_F(Hardship, ALimitOnFiles) {
  const Transcript run = Run("", "file-limit");
  EXPECT_EQ(run.exit_status, 0);
  EXPECT_THAT(run.out, testing::MatchesRegex("207001\naclrtMallocPhysical: .*ulimit -f allows 4194304.*"));
}

TEST_F(Hardship, ALimitOnAddresses) {
  for (const int spare : {0, 200, 500, 1000, 2000, 3000, 4000, 6000}) {
    const Transcript run = Run("SPARE_KIB=" + std::to_string(spare), "address-limit");
    EXPECT_EQ(run.exit_status, 0) << spare;
    EXPECT_THAT(run.out, testing::StartsWith("aclrtMemsetAsync: the system cannot start a thread")) << spare;
  }
}

TEST_F(Hardship, AForkDuringAnotherThreadsFirstUse) {
  for (int i = 0; i < 10 && !HasFailure(); ++i) {
    const Transcript run = Run("", "fork-at-first-use");
    EXPECT_EQ(run.out, "");
    EXPECT_EQ(run.exit_status, 0);
  }
}

}  // namespace
}  // namespace foothill::test
