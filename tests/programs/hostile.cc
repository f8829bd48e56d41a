// Programs whose process gets signals, meets limits, or starts others.
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <filesystem>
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
  // Or the first print would allocate one, and hang if the signal has interrupted malloc.
  static std::array<char, BUFSIZ> buffer;
  std::setvbuf(stdout, buffer.data(), _IOFBF, buffer.size());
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

// The signal finds the program waiting for work that only the handler releases.
void SaveFromAHandler(bool /*fixed*/) {
  static aclrtStream stream = NewStream();
  static aclrtEvent event = NewEvent();
  static float* data = Zeros();
  static std::atomic<bool> is_handled = false;
  static std::array<int, 7> statuses;
  static const char* reason = "";
  const auto hold = [](void* waiter) {
    while (!is_handled) {
      usleep(10'000);
      pthread_kill(*static_cast<pthread_t*>(waiter), SIGUSR1);
    }
  };
  // NOLINTBEGIN(bugprone-signal-handler)
  std::signal(SIGUSR1, [](int /*signal*/) {
    uint64_t bytes = 0;
    aclrtRunMode mode{};
    if (is_handled || aclrtGetRunMode(&mode) == 0) return;  // It is not in the wait.
    statuses = {aclrtSynchronizeStream(stream),
                aclrtSynchronizeEvent(event),
                aclrtSynchronizeDevice(),
                aclrtMemcpy(&bytes, sizeof(bytes), data, sizeof(bytes), ACL_MEMCPY_DEVICE_TO_HOST),
                aclrtFree(data),
                aclFinalizeReference(nullptr),
                aclnnRepeatGetWorkspaceSize(nullptr, nullptr, nullptr, &bytes, nullptr)};
    reason = aclGetRecentErrMsg();
    is_handled = true;
  });
  // NOLINTEND(bugprone-signal-handler)
  pthread_t self = pthread_self();
  Do(aclrtLaunchHostFunc(stream, hold, &self));
  Fill(data, stream);
  Do(aclrtRecordEvent(event, stream));
  Do(aclrtSynchronizeStream(stream));
  for (const int status : statuses) std::printf("%d ", status);
  std::puts(reason);
}

// Prints the threads of the process after a large job, and the most cores that one of ours may run on.
void ShowThreads(bool /*fixed*/) {
  float* data = Blank(kLarge);
  const auto tasks = [] { return std::filesystem::directory_iterator("/proc/self/task"); };
  int cores = 0;
  for (int i = 0; i < 50; ++i) Do(aclrtMemset(data, kLarge, 1, kLarge));
  for (const auto& task : tasks()) {
    cpu_set_t mask;
    const pid_t id = std::stoi(task.path().filename());
    if (id != getpid() && sched_getaffinity(id, sizeof(mask), &mask) == 0)
      cores = std::max(cores, CPU_COUNT(&mask));
  }
  std::printf("%td %d", std::distance(tasks(), {}), cores);
}

// Prints the size of a device, and how many large blocks two devices and the host get in all.
void TakeAllMemory(bool /*fixed*/) {
  size_t free = 0;
  size_t total = 0;
  Do(aclrtGetMemInfo(ACL_HBM_MEM, &free, &total));
  int count = 0;
  for (void* block = nullptr; count < 100; ++count) {
    Do(aclrtSetDevice(count % 2));
    if ((count % 3 == 0 ? aclrtMallocHost(&block, kLarge) : aclrtMalloc(&block, kLarge, {})) != 0) break;
  }
  std::printf("%zu %d %s", total >> 20, count, aclGetRecentErrMsg());
}

void Log(bool /*fixed*/) {
  aclAppLog(ACL_INFO, "Load", "model.cc", 7, "%d layers", 12);
  aclAppLog(ACL_ERROR, "Load", "model.cc", 9, "no %s", "weights");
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
  const aclrtPhysicalMemProp properties{.memAttr = ACL_HBM_MEM_HUGE,
                                        .location = {0, ACL_MEM_LOCATION_TYPE_DEVICE}};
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
          {"save-from-handler", SaveFromAHandler},
          {"threads", ShowThreads},
          {"all-memory", TakeAllMemory},
          {"log", Log},
          {"sigwait", AwaitASignal},
          {"file-limit", LimitFiles},
          {"address-limit", LimitAddresses},
          {"fork-at-first-use", ForkDuringFirstUse},
          {"two-threads", SetFromTwoThreads},
          {"start-others", StartOthers}};
}

}  // namespace scenarios
