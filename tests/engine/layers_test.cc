#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <set>

namespace foothill::test {
namespace {

// As in docs/architecture.md.
const std::map<std::string, std::set<std::string>> kMayUse = {
    {"core", {}},
    {"plan", {"core"}},
    {"ops", {"core", "plan"}},
    {"cpu", {"core", "plan"}},
    {"cuda", {"core", "plan"}},
    {"runtime", {"core", "plan", "cpu", "cuda"}},
    {"check", {"core", "plan", "cpu", "runtime"}},
    {"api", {"core", "plan", "ops", "runtime", "check"}},
    {"bridge", {"core", "plan", "ops", "cpu", "cuda", "runtime"}},
};

TEST(Layers, EachFolderUsesOnlyThoseBelowIt) {
  const std::string include = "#include \"";
  for (const auto& [folder, allowed] : kMayUse) {
    std::set<std::string> used;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(SOURCE_DIR "/src/" + folder)) {
      std::ifstream file(entry.path());

      for (std::string line; std::getline(file, line);) {
        if (!line.starts_with(include)) continue;
        const std::string other = line.substr(include.size(), line.find('/') - include.size());
        if (other != folder && kMayUse.contains(other)) used.insert(other);
      }
    }
    EXPECT_EQ(used, allowed) << folder;
  }
}

}  // namespace
}  // namespace foothill::test
