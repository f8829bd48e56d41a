#include <gmock/gmock.h>
#include <fstream>
#include <nlohmann/json.hpp>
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
                                                                       {naming(R"("npu:1")"), "100000"},
                                                                       {naming("[]"), "100000"},
                                                                       {R"({"defaultDevice": 1})", "100000"},
                                                                       {naming(R"("2")"), "107001"}}) {
    EXPECT_EQ(run(text, chip).out, status + " -1 -1 -1") << text;
    const Transcript tolerant = run(text, "FOOTHILL_CHECK=1");
    EXPECT_EQ(tolerant.out, "0 -1 -1 -1") << text;
    EXPECT_THAT(tolerant.errors, testing::StartsWith("foothill: warning[portability]: aclInit: configPath"));
  }
  TakeFile(path);
}

TEST(Environment, TheTraceShowsWhatOrdersWork) {
  const std::string path = ScratchFile("trace.json");
  const std::map<std::string, std::vector<std::string>> expected = {
      {"value", {"aclrtValueWrite", "aclrtValueWait"}},
      {"updated",
       {"aclrtStreamWaitEvent", "aclmdlRICaptureTaskUpdateEnd", "aclrtRecordEvent", "aclnnRepeat"}},
      {"external-flag", {"aclrtRecordEventWithFlag"}},
      {"callback", {"aclrtLaunchCallback"}}};
  for (const auto& [scenario, calls] : expected) {
    ASSERT_EQ(RunScenario("FOOTHILL_TRACE=" + path, "unsynchronized/" + scenario + " fixed").exit_status, 0);
    std::vector<std::string> names;
    for (const auto& event : nlohmann::json::parse(TakeFile(path))) names.push_back(event["name"]);
    EXPECT_THAT(names, testing::IsSupersetOf(calls));
  }
}

TEST(Environment, ExitNeitherWaitsNorCrashes) {
  EXPECT_EQ(RunScenario("", "hurry").exit_status, 7);
  EXPECT_EQ(RunScenario("FOOTHILL_CHECK=1", "hurry").exit_status, 7);
}

TEST(Environment, AForkedChildLeavesTheReportsToItsParent) {
  const std::string path = ScratchFile("trace.json");
  const Transcript run = RunScenario("FOOTHILL_CHECK=1 FOOTHILL_TRACE=" + path, "fork");
  EXPECT_EQ(run.out + run.errors, "");
  EXPECT_EQ(run.exit_status, 0);
  const auto is_call = [](const nlohmann::json& event) { return event["name"] == "aclnnRepeat"; };
  const auto trace = nlohmann::json::parse(TakeFile(path));
  EXPECT_EQ(std::count_if(trace.begin(), trace.end(), is_call), 2);
}

TEST(Environment, IdleStreamsSleep) { EXPECT_LT(std::stoi(RunScenario("", "idle").out), 100); }

TEST(Environment, TheTraceHasATrackForEachStream) {
  const std::string path = ScratchFile("trace.json");
  ASSERT_EQ(RunScenario("FOOTHILL_TRACE=" + path, "unsynchronized/interleaved fixed").exit_status, 0);
  std::map<int, std::string> tracks;
  std::vector<nlohmann::json> calls;
  for (const auto& event : nlohmann::json::parse(TakeFile(path))) {
    if (event["name"] == "thread_name") tracks[event["tid"]] = event["args"]["name"];
    if (event["name"] == "aclnnRepeat") calls.push_back(event);
  }
  EXPECT_EQ(tracks, (std::map<int, std::string>{{0, "host"}, {2, "stream 2"}, {3, "stream 3"}}));
  ASSERT_EQ(calls.size(), 2);
  EXPECT_EQ(calls[1]["tid"], 3);
  EXPECT_EQ(calls[1]["args"]["shapes"], "self: float32 [8]; out: float32 [8]");
  EXPECT_EQ(calls[1]["args"]["plan"], "move #0+0 -> #1+4 8x(4, 16) run 4");
  EXPECT_EQ(calls[1]["args"]["kernel"], "copy");
  EXPECT_TRUE(calls[1]["args"]["GB/s"].is_number());
}

}  // namespace
}  // namespace foothill::test
