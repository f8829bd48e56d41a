#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <set>

namespace foothill::test {
namespace {

// Exactly what each one includes. The order is that of docs/architecture.md.
const std::map<std::string, std::set<std::string>> kUses = {
    {"core", {}},
    {"plan", {"core"}},
    {"ops", {"core", "plan"}},
    {"operators", {"core", "ops"}},
    {"cpu", {"core", "plan"}},
    {"cuda", {"core", "plan", "cpu"}},
    {"runtime", {"core", "plan", "cpu", "cuda"}},
    {"hccl", {"core", "plan", "cpu", "runtime"}},
    {"check", {"core", "plan", "runtime"}},
    {"api", {"core", "plan", "ops", "runtime", "hccl", "check"}},
    {"bridge", {"core", "plan", "ops", "cpu", "cuda", "runtime"}},
};

TEST(Layers, EachFolderUsesOnlyThoseBelowIt) {
  const std::string include = "#include \"";
  for (const auto& [folder, expected] : kUses) {
    std::set<std::string> used;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(SOURCE_DIR "/src/" + folder)) {
      std::ifstream file(entry.path());
      for (std::string line; std::getline(file, line);) {
        if (!line.starts_with(include)) continue;
        const std::string other = line.substr(include.size(), line.find('/') - include.size());
        if (other != folder && kUses.contains(other)) used.insert(other);
      }
    }
    EXPECT_EQ(used, expected) << folder;
  }
}

}  // namespace
}  // namespace foothill::test
