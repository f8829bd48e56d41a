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
      // Each of the six calls fails, unless the signal has come between two others.
      EXPECT_THAT(run.out, testing::MatchesRegex("((507000\n){6})?")) << scenario;
    }
  }
}

TEST_F(Hardship, ACallFromASignalHandlerThatDoesNothingFails) {
  const Transcript run = Run("", "save-from-handler");
  EXPECT_THAT(run.out,
              testing::StartsWith("507000 507000 507000 507000 507000 507000 361001 "
                                  "aclnnRepeatGetWorkspaceSize: Foothill lacks a way to serve a signal"));
  EXPECT_EQ(run.exit_status, 0);
}

TEST_F(Hardship, OpenMpBindsOnlyItsOwnThreads) {
  // It binds whichever program loads it, so only the last may.
  const Transcript bound = RunScenario("OMP_PROC_BIND=true LD_PRELOAD=libgomp.so.1", "threads");
  EXPECT_EQ(bound.errors, "");
  EXPECT_EQ(bound.out, Run("", "threads").out);
}

TEST_F(Hardship, TheLimitsOfAContainer) {
  // Files of the test's own stand in for the kernel's, in the usual places of both versions.
  const std::string container =
      "unshare --map-root-user --mount sh -ec 'mount -t tmpfs none /sys/fs/cgroup; cd /sys/fs/cgroup; "
      "mkdir cpu memory; ln -s cpu cpu,cpuacct; echo 50000 100000 >cpu.max; echo 50000 "
      ">cpu/cpu.cfs_quota_us; "
      "echo 100000 >cpu/cpu.cfs_period_us; echo 268435456 | tee memory.max >memory/memory.limit_in_bytes; "
      "echo anon 100000000 | tee memory.stat >memory/memory.stat; exec \"$@\"' sh";
  if (std::system((container + " grep -q cgroup /proc/self/mountinfo 2>/dev/null").c_str()) != 0)
    GTEST_SKIP() << "this machine has no control groups, or allows no namespace";
  EXPECT_EQ(Run(container, "threads").out, "1 0");
  EXPECT_THAT(Run("FOOTHILL_DEVICES=2 " + container, "all-memory").out,
              testing::MatchesRegex("256 9 .*the container's limit on memory leaves only.*"));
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
