#include <gmock/gmock.h>
#include <filesystem>
#include <fstream>
#include "core/machine.h"
#include "support/scenario.h"

namespace foothill::test {
namespace {

TEST(Environment, SetsTheDevicesAndTheirMemory) {
  EXPECT_EQ(RunScenario("FOOTHILL_DEVICE_MEMORY=1M", "devices").out, "1 of 1048576\n207001\n");
  EXPECT_EQ(RunScenario("FOOTHILL_DEVICES=8 ASCEND_RT_VISIBLE_DEVICES=2,5 FOOTHILL_DEVICE_MEMORY=' 1.5 gib'",
                        "devices")
                .out,
            "2 of 1610612736\n");
}

TEST(Environment, ABadValueIsNamed) {
  for (const std::string setting :
       {"FOOTHILL_DEVICES=0", "FOOTHILL_DEVICES=two", "FOOTHILL_DEVICE_MEMORY=12X",
        "FOOTHILL_DEVICE_MEMORY=-1G", "FOOTHILL_DEVICE_MEMORY=G", "FOOTHILL_DEVICE_MEMORY=99999999T",
        "FOOTHILL_CHECK=maybe", "FOOTHILL_BACKEND=npu", "FOOTHILL_BACKEND=cuda CUDA_VISIBLE_DEVICES=-1",
        "FOOTHILL_TRACE=/", "ASCEND_RT_VISIBLE_DEVICES=1"}) {
    const Transcript run = RunScenario(setting, "reuse");
    EXPECT_EQ(run.exit_status, 2) << setting;
    const std::string words = setting.substr(0, setting.find('=')) + " is \"";
    EXPECT_THAT(run.out, testing::HasSubstr(words));
    if (setting.starts_with("FOOTHILL")) {
      EXPECT_THAT(run.errors, testing::StartsWith("foothill: " + words));
    }
  }
}

TEST(Environment, ALateValueTakesEffectUnlessACallHasDependedOnTheOldOne) {
  const auto run = [](const std::string& asked, const std::string& late, const std::string& scenario) {
    return RunScenario("FOOTHILL_DEVICES=4 FOOTHILL_DEVICE_MEMORY=1G ASK=" + asked + " LATE=" + late,
                       scenario);
  };
  for (const char* asked : {"version", "count", "chip"}) {
    EXPECT_EQ(run(asked, "FOOTHILL_CHECK=1", "unsynchronized/read").exit_status, 1) << asked;
    EXPECT_EQ(run(asked, "FOOTHILL_DEVICE_MEMORY=2G", "devices").out, "4 of 2147483648\n") << asked;
  }
  EXPECT_EQ(run("chip", "ASCEND_RT_VISIBLE_DEVICES=1,3", "devices").out, "2 of 1073741824\n");
  EXPECT_EQ(run("count", "FOOTHILL_DEVICES=04", "devices").out, "4 of 1073741824\n");
  EXPECT_THAT(run("count", "FOOTHILL_SOC=Ascend910A", "use-after-free/replay").out,
              testing::StartsWith("207000"));
  for (const auto& [asked, late] :
       {std::pair("count", "ASCEND_RT_VISIBLE_DEVICES=1"), std::pair("count", "FOOTHILL_DEVICES=2"),
        std::pair("chip", "FOOTHILL_SOC=Ascend910A")}) {
    const Transcript refused = run(asked, late, "devices");
    EXPECT_EQ(refused.exit_status, 2) << late;
    EXPECT_THAT(refused.errors, testing::ContainsRegex("^foothill: .* when an earlier call depended on it"));
  }
}

TEST(Environment, TheLogGoesToTheOutputOnRequest) {
  const std::string error = "[ERROR] APP: [model.cc:9] Load: no weights\n";
  EXPECT_EQ(RunScenario("", "log").out, "");
  EXPECT_EQ(RunScenario("ASCEND_SLOG_PRINT_TO_STDOUT=1", "log").out, error);
  EXPECT_EQ(RunScenario("ASCEND_SLOG_PRINT_TO_STDOUT=1 ASCEND_GLOBAL_LOG_LEVEL=1", "log").out,
            "[INFO] APP: [model.cc:7] Load: 12 layers\n" + error);
}

// The cores, and the limit and use of memory, of a system that has these files. Each is -1 for none.
std::array<int64_t, 3> LimitsWith(const std::map<std::string, std::string>& files) {
  const std::filesystem::path root = ScratchFile("system");
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text;
  }
  const Container container = Container::Read(root);
  std::filesystem::remove_all(root);
  const auto [limit, used] = container.memory.value_or(Container::Memory{-1, -1});
  return {container.cores.value_or(-1), limit, used};
}

TEST(Environment, TheTightestControlGroupCounts) {
  using testing::ElementsAre;
  EXPECT_THAT(LimitsWith({}), ElementsAre(-1, -1, -1));
  EXPECT_THAT(LimitsWith({{"proc/self/cgroup", "0::/pod/job:1\n"},
                          {"proc/self/mountinfo", "30 20 0:26 / /cg rw shared:4 - cgroup2 cgroup2 rw\n"},
                          {"cg/pod/cpu.max", "250000 100000\n"},
                          {"cg/pod/memory.max", "9000\n"},
                          {"cg/pod/job:1/cpu.max", "max 100000\n"},
                          {"cg/pod/job:1/memory.max", "8000\n"},
                          {"cg/pod/job:1/memory.stat", "anon 100\nfile 5000\nshmem 20\n"}}),
              ElementsAre(3, 8000, 120));
  // A container without a namespace for them sees the host's names, but only its own part is mounted.
  std::map<std::string, std::string> first_version = {
      {"proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/docker/a\n3:memory:/docker/a\n0::/\n"},
      {"proc/self/mountinfo",
       "31 20 0:27 /docker/a /cg/cpu,cpuacct ro - cgroup cgroup rw,cpu,cpuacct\n"
       "32 20 0:28 /docker/a /cg/memory ro - cgroup cgroup rw,memory\n"},
      {"cg/cpu,cpuacct/cpu.cfs_quota_us", "200000\n"},
      {"cg/cpu,cpuacct/cpu.cfs_period_us", "100000\n"},
      {"cg/memory/memory.limit_in_bytes", "7000\n"},
      {"cg/memory/memory.stat", "rss 1\nshmem 2\ntotal_cache 5000\ntotal_rss 100\ntotal_shmem 20\n"}};
  EXPECT_THAT(LimitsWith(first_version), ElementsAre(2, 7000, 120));
  first_version["cg/cpu,cpuacct/cpu.cfs_quota_us"] = "-1\n";
  first_version["cg/memory/memory.limit_in_bytes"] = "9223372036854771712\n";
  EXPECT_THAT(LimitsWith(first_version), ElementsAre(-1, -1, -1));
}

TEST(Environment, TheConfigurationMayNameADefaultDevice) {
  const std::string path = ScratchFile("acl.json");
  const auto run = [&](const std::string& text, const std::string& setting) {
    std::ofstream(path) << text;
    return RunScenario("FOOTHILL_DEVICES=2 CONFIGURATION=" + path + " " + setting, "configure");
  };
  const std::string chip = "FOOTHILL_SOC=Ascend910B4";
  const auto naming = [](const std::string& id) {
    return R"({"dump": {}, "defaultDevice": {"default_device": )" + id + "}}\r\n";
  };
  for (const std::string& text : {naming(R"("1")"), naming(R"(" 1 ")"), "\xEF\xBB\xBF" + naming("1")})
    EXPECT_EQ(run(text, chip).out, "0 1 0 1") << text;
  for (const char* text : {"", "{}", "[1]"}) EXPECT_EQ(run(text, chip).out, "0 -1 -1 -1") << text;
  for (const auto& [text, status] : std::map<std::string, std::string>{{"{", "100006"},
                                                                       {naming(R"("1",)"), "100006"},
                                                                       {naming(R"("npu:1")"), "100000"},
                                                                       {naming("[]"), "100000"},
                                                                       {R"({"defaultDevice": 1})", "100000"},
                                                                       {naming(R"("2")"), "107001"}}) {
    EXPECT_EQ(run(text, "").out, status + " -1 -1 -1") << text;
  }
  for (const char* text :
       {R"({"dump": {"dump_list": [], "dump_path": "out"}})", R"({"profiler": {"switch": "on"}})"})
    EXPECT_EQ(run(text, "").out, "200006 -1 -1 -1") << text;
  for (const char* text :
       {R"({"dump": {"dump_scene": "lite_exception"}})", R"({"profiler": {"switch": "off"}})"})
    EXPECT_EQ(run(text, "").out, "0 -1 -1 -1") << text;
  TakeFile(path);
}

TEST(Environment, ExitNeitherWaitsNorCrashes) {
  EXPECT_EQ(RunScenario("", "hurry").exit_status, 7);
  EXPECT_EQ(RunScenario("FOOTHILL_CHECK=1", "hurry").exit_status, 7);
}

TEST(Environment, IdleStreamsSleep) { EXPECT_LT(std::stoi(RunScenario("", "idle").out), 100); }

}  // namespace
}  // namespace foothill::test
