// usage: scenarios NAME [fixed]
#include <cstdlib>

#include "client.h"

namespace {

std::vector<std::function<int()>> cleanups;

}  // namespace

void scenarios::Later(std::function<int()> cleanup) { cleanups.push_back(std::move(cleanup)); }

int main(int argc, char** argv) {
  using namespace scenarios;
  setenv("SCENARIOS", argv[0], 1);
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
