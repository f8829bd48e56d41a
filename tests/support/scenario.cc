#include "support/scenario.h"

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

namespace foothill::test {

Transcript RunScenario(const std::string& environment, const std::string& arguments) {
  const std::string out = ScratchFile(fmt::format("out-{}", gettid()));
  const std::string errors = ScratchFile(fmt::format("errors-{}", gettid()));
  // Some scenarios leak on purpose.
  const int status = std::system(
      fmt::format("exec env -u FOOTHILL_DEVICES ASAN_OPTIONS=detect_leaks=0 {} {} '{}' {} >'{}' 2>'{}'",
                  environment, EMULATOR, SCENARIOS, arguments, out, errors)
          .c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), TakeFile(out), TakeFile(errors)};
}

std::string ScratchFile(const std::string& name) {
  return fmt::format("{}foothill-{}-{}", testing::TempDir(), getpid(), name);
}

std::string TakeFile(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  std::remove(path.c_str());
  return text.str();
}

}  // namespace foothill::test
