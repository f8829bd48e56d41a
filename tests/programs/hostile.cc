// Programs whose process gets signals, meets limits, or starts others.
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <thread>

#include "client.h"

namespace scenarios {
namespace {

constexpr size_t kLarge = 16 << 20;

void FillAndWait(void* data, size_t bytes, aclrtStream stream) {
  Do(aclrtMemsetAsync(data, bytes, 1, bytes, stream));
  Do(aclrtSynchronizeStream(stream));
}

// With short jobs the signal often finds a lock held, and with long ones a job that will never end.
void ExitFromAHandler(bool long_jobs) {
  static aclrtStream stream = NewStream();
  static float* data = Raw(kLarge);
  std::atexit([] {
    Do(aclrtSynchronizeStream(stream));
    Do(aclrtSynchronizeDevice());
    Do(aclrtFree(data));
    Do(aclrtDestroyStream(stream));
    Do(aclrtResetDevice(0));
    Do(aclFinalize());
  });
  FillAndWait(data, kLarge, stream);
  std::signal(SIGALRM, [](int /*signal*/) { std::exit(7); });  // NOLINT(bugprone-signal-handler)
  const itimerval soon{{}, {0, 20'000}};
  setitimer(ITIMER_REAL, &soon, nullptr);
  for (;;) FillAndWait(data, long_jobs ? kLarge : 1, stream);
}

void AwaitASignal(bool /*fixed*/) {
  FillAndWait(Blank(kLarge), kLarge, NewStream());
  sigset_t awaited;
  sigemptyset(&awaited);
  sigaddset(&awaited, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &awaited, nullptr);
  kill(getpid(), SIGTERM);
  usleep(50'000);
  int number = 0;
  sigwait(&awaited, &number);
}

void Limit(int resource, rlim_t most) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(most, limit.rlim_max);
  setrlimit(resource, &limit);
}

void LimitFiles(bool /*fixed*/) {
  constexpr size_t kPage = 2 << 20;
  Limit(RLIMIT_FSIZE, 2 * kPage);
  const aclrtPhysicalMemProp properties{};
  void* range = nullptr;
  Do(aclrtReserveMemAddress(&range, kPage, 0, nullptr, 0));
  aclrtDrvMemHandle pages = nullptr;
  for (int i = 0; i < 5; ++i) {
    Do(aclrtMallocPhysical(&pages, kPage, &properties, 0));
    Do(aclrtMapMem(range, kPage, 0, pages, 0));
    Do(aclrtMemset(range, kPage, 1, kPage));
    Do(aclrtUnmapMem(range));
    Do(aclrtFreePhysical(pages));
  }
  Do(aclrtMallocPhysical(&pages, 3 * kPage, &properties, 0));
  std::fputs(aclGetRecentErrMsg(), stdout);
}

void LimitAddresses(bool /*fixed*/) {
  float* data = Blank(kLarge);
  aclrtStream stream = NewStream();
  rlim_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  Limit(RLIMIT_AS, pages * getpagesize() + std::stol(std::getenv("SPARE_KIB")) * 1024);
  for (int i = 0; i < 3; ++i) Do(aclrtMemset(data, kLarge, i, kLarge));
  if (aclrtMemsetAsync(data, kLarge, 1, kLarge, stream) != 0) std::fputs(aclGetRecentErrMsg(), stdout);
  Limit(RLIMIT_AS, RLIM_INFINITY);
  FillAndWait(data, kLarge, stream);
}

// Each first use takes a while: the pool starts, the trace opens, and so on.
void ForkDuringFirstUse(bool /*fixed*/) {
  const auto use = [] {
    Do(aclrtSetDevice(0));
    Do(aclrtMemset(Raw(kLarge), kLarge, 0, kLarge));
    Copy({Raw()}, {Raw()}).Launch();
  };
  const std::jthread other(use);
  for (int i = 0; i < 20; ++i) {
    if (fork() != 0) continue;
    alarm(20);
    use();
    _exit(0);
  }
  for (int status = 0; wait(&status) > 0;) Do(status);
}

void SetFromTwoThreads(bool /*fixed*/) {
  float* data = Zeros();
  std::thread([data] {
    Do(aclrtSetDevice(0) + aclrtMemset(data, kBytes, 0, kBytes) + aclrtResetDevice(0));
  }).join();
}

// Two at once, and then another.
void StartOthers(bool /*fixed*/) {
  Zeros();
  Do(std::system(
      "\"$SCENARIOS\" two-threads & \"$SCENARIOS\" two-threads; wait; \"$SCENARIOS\" two-threads"));
}

}  // namespace

Scenarios Hostile() {
  return {{"exit-from-handler", ExitFromAHandler},
          {"sigwait", AwaitASignal},
          {"file-limit", LimitFiles},
          {"address-limit", LimitAddresses},
          {"fork-at-first-use", ForkDuringFirstUse},
          {"two-threads", SetFromTwoThreads},
          {"start-others", StartOthers}};
}

}  // namespace scenarios
