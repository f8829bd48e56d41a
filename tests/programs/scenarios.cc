// usage: scenarios NAME [fixed]
#include <cstdlib>

#include "client.h"

namespace {

std::vector<std::function<int()>> cleanups;

// As a library does when it is imported. Then the program sets $LATE, which is NAME=VALUE.
void AskBeforeSetting(const std::string& question) {
  aclCANNPackageVersion version;
  uint32_t count = 0;
  scenarios::Do(aclsysGetCANNVersion(ACL_PKG_NAME_CANN, &version));
  if (question == "count") scenarios::Do(aclrtGetDeviceCount(&count));
  if (question == "chip") aclrtGetSocName();
  putenv(std::getenv("LATE"));
}

}  // namespace

void scenarios::Later(std::function<int()> cleanup) { cleanups.push_back(std::move(cleanup)); }

int main(int argc, char** argv) {
  using namespace scenarios;
  setenv("SCENARIOS", argv[0], 1);
  if (const char* question = std::getenv("ASK")) AskBeforeSetting(question);
  if (aclInit(nullptr) != 0 || aclrtSetDevice(0) != 0) {
    std::fputs(aclGetRecentErrMsg(), stdout);
    return 2;
  }
  Scenarios all = Faulty();
  all.merge(Sound());
  all.merge(Hostile());
  all.merge(Long());
  all.merge(Rank());
  all.at(argv[1])(argc > 2);
  Do(aclrtSynchronizeDevice());
  for (const auto& cleanup : cleanups) Do(cleanup());
  Do(aclrtResetDevice(0));
  Do(aclFinalize());
}
