#include <gmock/gmock.h>
#include <fstream>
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

TEST(Environment, ExitNeitherWaitsNorCrashes) {
  EXPECT_EQ(RunScenario("", "hurry").exit_status, 7);
  EXPECT_EQ(RunScenario("FOOTHILL_CHECK=1", "hurry").exit_status, 7);
}

TEST(Environment, IdleStreamsSleep) { EXPECT_LT(std::stoi(RunScenario("", "idle").out), 100); }

}  // namespace
}  // namespace foothill::test
