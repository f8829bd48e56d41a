#include <gtest/gtest.h>
#include <fstream>
#include <iterator>
#include <map>
#include <sstream>
#include "ops/support.h"

namespace foothill::test {
namespace {

using Cells = std::vector<std::string>;

// The rows of the table in docs/operators.md whose first heading this is.
std::vector<Cells> DocumentedTable(const std::string& heading) {
  std::ifstream file(SOURCE_DIR "/docs/operators.md");
  std::string line;
  while (std::getline(file, line) && !line.starts_with("| " + heading + " |")) {
  }
  std::getline(file, line);
  std::vector<Cells> rows;
  while (std::getline(file, line) && line.starts_with("|")) {
    std::erase(line, ',');
    std::istringstream cells(line.substr(1));
    Cells& row = rows.emplace_back();
    for (std::string cell; std::getline(cells, cell, '|');) row.push_back(cell);
  }
  return rows;
}

Cells Words(const std::string& cell) {
  std::istringstream text(cell);
  return {std::istream_iterator<std::string>(text), {}};
}

TEST(SupportTable, IsWhatTheManualSays) {
  std::map<std::string, DTypeSet> sets = {{"none", {}}};
  for (const DTypeInfo& info : kDTypes) sets[std::string(info.name)] = {*ToDType(info.code)};
  const auto read = [&](const std::string& cell) {
    DTypeSet set;
    bool adds = true;
    for (const std::string& word : Words(cell)) {
      adds = adds && word != "without";
      if (word != "without") set = adds ? set + sets.at(word) : set - sets.at(word);
    }
    return set;
  };
  for (const Cells& row : DocumentedTable("Set")) sets[Words(row[0]).at(0)] = read(row[1]);

  size_t operators = 0;
  for (const Cells& row : DocumentedTable("Operators")) {
    for (const std::string& name : Words(row[0])) {
      ++operators;
      const ops::Support& support = ops::SupportOf("aclnn" + name);
      DTypeSet any;
      for (const auto& [profile, column] : {std::pair{Profile::k910, 1},
                                            {Profile::k310P, 2},
                                            {Profile::kA2, 3},
                                            {Profile::kA3, 3},
                                            {Profile::k950, 4}}) {
        EXPECT_EQ(ToString(support.On(profile)), ToString(read(row.at(column))))
            << name << " on " << ProfileName(profile);
        any = any + read(row[column]);
      }
      EXPECT_EQ(ToString(support.On(Profile::kDefault)),
                ToString(name == "ReplicationPad1d" ? read(row[3]) : any))
          << name;
    }
  }
  EXPECT_EQ(operators, ops::SupportTable().size());
}

}  // namespace
}  // namespace foothill::test
