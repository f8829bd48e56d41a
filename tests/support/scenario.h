// Runs tests/programs/scenarios.
#pragma once

#include <string>

namespace foothill::test {

struct Transcript {
  int exit_status;  // Negative for a signal.
  std::string out;
  std::string errors;
};

// Both are words for the shell.
Transcript RunScenario(const std::string& environment, const std::string& arguments);

// A path that no other test process has.
std::string ScratchFile(const std::string& name);
// Removes the file too.
std::string TakeFile(const std::string& path);

}  // namespace foothill::test
