#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "runtime/backend.h"
#include "support/scenario.h"

namespace foothill::test {
namespace {

// Runs a scenario where an earlier run has left its trace. Gives the events of this call in each file, by
// name.
std::map<std::string, std::vector<nlohmann::json>> EventsOf(const std::string& call,
                                                            const std::string& scenario) {
  const std::filesystem::path folder = ScratchFile("traces");
  std::filesystem::create_directory(folder);
  const std::string environment = "FOOTHILL_TRACE=" + (folder / "t.json").string();
  RunScenario(environment, "two-threads");
  const Transcript run = RunScenario("FOOTHILL_CHECK=1 " + environment, scenario);
  EXPECT_EQ(run.out + run.errors, "");
  EXPECT_EQ(run.exit_status, 0);
  std::map<std::string, std::vector<nlohmann::json>> files;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    std::vector<nlohmann::json>& events = files[file.path().filename()];
    for (const auto& event : nlohmann::json::parse(TakeFile(file.path()))) {
      if (event["name"] == call) events.push_back(event);
    }
  }
  std::filesystem::remove(folder);
  return files;
}

TEST(Trace, ShowsWhatOrdersWork) {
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

TEST(Trace, SparesOtherFiles) {
  const std::string path = ScratchFile("train.py");
  for (const char* text : {"import torch\n", "[1, 2]", R"([{"ph": "M", "name": "process_name"}])"}) {
    std::ofstream(path) << text;
    const Transcript run = RunScenario("FOOTHILL_TRACE=" + path, "reuse");
    EXPECT_THAT(run.errors, testing::HasSubstr("other than Foothill's trace"));
    EXPECT_EQ(run.exit_status, 2);
    EXPECT_EQ(TakeFile(path), text);
  }
  std::ofstream(path).close();
  EXPECT_EQ(RunScenario("FOOTHILL_TRACE=" + path, "reuse").exit_status, 0);
  EXPECT_THAT(TakeFile(path), testing::HasSubstr("aclnnRepeat"));
}

TEST(Trace, HasATrackForEachStream) {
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

TEST(Trace, HasATrackForEachHostThread) {
  auto files = EventsOf("aclrtMemset", "two-threads");
  ASSERT_THAT(files, testing::ElementsAre(testing::Pair("t.json", testing::SizeIs(2))));
  EXPECT_NE(files["t.json"][0]["tid"], files["t.json"][1]["tid"]);
}

TEST(Trace, EachProcessOfARunHasItsOwn) {
  if (IS_NATIVE == 0) GTEST_SKIP() << "an emulated program cannot start itself";
  const auto child = testing::Pair(testing::MatchesRegex("t\\.[0-9]+\\.json"), testing::SizeIs(2));
  EXPECT_THAT(EventsOf("aclrtMemset", "start-others"),
              testing::ElementsAre(child, child, child, testing::Pair("t.json", testing::SizeIs(1))));
}

TEST(Trace, AForkedChildHasItsOwn) {
  if (runtime::Backend::OfDevices().defers) GTEST_SKIP() << "a forked child cannot use CUDA";
  EXPECT_THAT(EventsOf("aclnnRepeat", "fork"),
              testing::ElementsAre(testing::Pair(testing::_, testing::SizeIs(1)),
                                   testing::Pair("t.json", testing::SizeIs(2))));
}

}  // namespace
}  // namespace foothill::test
