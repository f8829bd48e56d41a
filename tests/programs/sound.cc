// Programs that the checking mode must leave in peace, and some that show the runtime from outside.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <cstdlib>
#include <future>
#include <thread>
#include "client.h"

namespace scenarios {
namespace {

// Each of these calls fails, as the program expects.
void Probe() {
  void* data = nullptr;
  int32_t device = 0;
  Do(aclInit(nullptr) == 0 ? 1 : 0);
  Do(aclrtMalloc(&data, size_t{1} << 50, ACL_MEM_MALLOC_HUGE_FIRST) == 0 ? 1 : 0);
  std::thread([&] { Do(aclrtGetDevice(&device) == 0 ? 1 : 0); }).join();
}

void SubAllocate() {
  float* pool = Blank(1 << 20);
  aclrtStream stream = NewStream();
  Fill(pool, stream);
  for (int i = 0; i < 100; ++i) {
    // The same bytes serve as a workspace and then as a tensor, in stream order.
    Copy({pool}, {pool + 64}).Launch(stream, pool + 1024);
    Copy({pool + 64}, {pool + 1024}).Launch(stream, pool + 2048);
    Fill(pool + 4096 + 64 * i, nullptr);
    ReadBack(pool + 100'000);
  }
}

void ReuseDescriptors() {
  Copy copy({Zeros()}, {Blank()});
  copy.Launch();
  Do(aclSetRawTensorAddr(copy.out, Blank()));
  copy.Plan();
  copy.Launch();
}

// Each `wait` is some way to learn that the stream has finished.
void WaitInEveryWay() {
  aclrtStream stream = NewStream();
  aclrtEvent event = NewEvent();
  float* other = Zeros();
  aclrtContext context = nullptr;
  Do(aclrtGetCurrentContext(&context));
  std::promise<void> told;
  const std::vector<std::function<void()>> waits = {
      [&] { Do(aclrtSynchronizeEvent(event)); },
      [&] { Do(aclrtSynchronizeDeviceWithTimeout(100'000)); },
      [&] {
        std::thread([&] { Do(aclrtSetCurrentContext(context) + aclrtSynchronizeStream(stream)); }).join();
      },
      [&] {
        for (auto status = ACL_STREAM_STATUS_NOT_READY; status != ACL_STREAM_STATUS_COMPLETE;)
          Do(aclrtStreamQuery(stream, &status));
      },
      [&] {
        for (aclrtEventRecordedStatus status{}; status != ACL_EVENT_RECORDED_STATUS_COMPLETE;)
          Do(aclrtQueryEventStatus(event, &status));
      },
      [&] { Do(aclrtMemcpyAsync(other, 4, "abc", 4, ACL_MEMCPY_HOST_TO_DEVICE, stream)); },
      [&] { Do(aclrtStreamWaitEvent(nullptr, event) + aclrtSynchronizeStream(nullptr)); },
      [&] {
        Do(aclrtLaunchHostFunc(
            stream, [](void* promise) { static_cast<std::promise<void>*>(promise)->set_value(); }, &told));
        told.get_future().wait();
      }};
  for (const auto& wait : waits) {
    float* data = Raw();
    Fill(data, stream);
    Do(aclrtRecordEvent(event, stream));
    wait();
    ReadBack(data);
    Do(aclrtFree(data));
  }
  Do(aclrtSynchronizeStream(stream));
}

// Each round of the consumer is queued before the producer's.
void PingPongAhead() {
  float* data = Blank();
  aclrtEvent full = NewEvent(aclrtCreateEventWithFlag);
  aclrtEvent empty = NewEvent(aclrtCreateEventWithFlag);
  aclrtStream consumer = NewStream();
  for (int i = 0; i < 3; ++i) {
    Do(aclrtStreamWaitEvent(consumer, full) + aclrtResetEvent(full, consumer));
    Copy({data}, {Blank()}).Launch(consumer);
    Do(aclrtRecordEvent(empty, consumer));
    Fill(data, nullptr);
    Do(aclrtRecordEvent(full, nullptr));
    Do(aclrtStreamWaitEvent(nullptr, empty) + aclrtResetEvent(empty, nullptr));
  }
}

// Pinned memory passes data between queued copies and host functions. Prints each value that is wrong.
void RelayThroughTheHost() {
  float* host = Pinned();
  float* first = Blank();
  float* second = Blank();
  aclrtStream other = NewStream();
  const auto add_one = [](void* data) { ++*static_cast<float*>(data); };
  for (int round = 1; round <= 3; ++round) {
    CopyAsync(first, host, nullptr);
    CopyAsync(host, first, nullptr);
    Do(aclrtLaunchHostFunc(nullptr, add_one, host));
    CopyAsync(first, host, nullptr);
    CopyAsync(host, first, nullptr);
    Order(nullptr, other);
    CopyAsync(second, host, other);
    Do(aclrtMemcpy2dAsync(host, 32, second, 16, 8, 4, ACL_MEMCPY_DEVICE_TO_HOST, other));
    Do(aclrtSynchronizeStream(other));
    Do(static_cast<int>(host[0]) - round + static_cast<int>(host[2] != 0 || host[8] != 0));
  }
}

void ExitInAHurry() {
  constexpr size_t kLarge = 16 << 20;
  float* data = Raw(kLarge);
  Do(aclrtStreamWaitEvent(NewStream(), NewEvent(aclrtCreateEventWithFlag)));
  Do(aclrtLaunchHostFunc(
      NewStream(), [](void* /*nothing*/) { pause(); }, nullptr));
  for (int i = 0; i < 10'000; ++i) Do(aclrtMemsetAsync(data, kLarge, i, kLarge, nullptr));
  std::exit(7);
}

// The child frees nothing. Prints its exit status, unless that is 0.
void Fork() {
  Copy({Zeros()}, {Blank()}).Launch();
  Do(aclrtSynchronizeDevice());
  const bool in_child = fork() == 0;
  Copy({Zeros()}, {Blank()}).Launch();
  if (in_child) std::exit(aclrtSynchronizeDevice());
  int status = -1;
  wait(&status);
  Do(status);
}

// Prints how often the threads of 50 used streams woke while the program slept.
void Idle() {
  for (int i = 0; i < 50; ++i)
    Do(aclrtLaunchHostFunc(
        NewStream(), [](void* /*nothing*/) {}, nullptr));
  Do(aclrtSynchronizeDevice());
  const auto switches_after_a_nap = [] {
    usleep(200'000);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_nvcsw;
  };
  const int64_t before = switches_after_a_nap();
  std::printf("%ld\n", switches_after_a_nap() - before);
}

// The consumer is queued first, and waits for a word that a set writes, or the host.
void ReleaseByCopy() {
  constexpr uint64_t kOnes = 0x0101'0101'0101'0101;
  aclrtStream consumer = NewStream();
  aclrtStream last = NewStream();
  for (const bool by_host : {false, true}) {
    float* word = Zeros();
    float* data = Blank();
    float* copy = Blank();
    Do(aclrtValueWait(word, kOnes, ACL_STREAM_WAIT_VALUE_EQ, consumer));
    Copy({data}, {copy}).Launch(consumer);
    Order(consumer, last);
    Copy({copy}, {data}).Launch(last);
    for (float* target : {data, word})
      by_host ? Do(aclrtMemset(target, kBytes, 1, kBytes)) : Fill(target, nullptr);
    Do(aclrtSynchronizeStream(last));
    ReadBack(data);
  }
}

// Prints the status of aclInit with $CONFIGURATION, and what a new thread then gets.
void Configure() {
  Do(aclFinalize());
  std::printf("%d", aclInit(std::getenv("CONFIGURATION")));
  std::thread([] {
    int32_t device = -1;
    int32_t before = -1;
    int32_t after = -1;
    aclrtGetDevice(&device);
    if (device == 1) {
      Do(aclrtGetPrimaryCtxState(1, nullptr, &before));
      Do(aclrtSynchronizeStream(nullptr));
      Do(aclrtGetPrimaryCtxState(1, nullptr, &after));
      Do(aclrtResetDevice(1));
      Do(aclFinalize());
      Do(aclrtGetDevice(&before) == 0 ? 1 : 0);
    }
    std::printf(" %d %d %d", device, before, after);
  }).join();
  aclInit(nullptr);
}

void ShowDevices() {
  uint32_t count = 0;
  size_t free = 0;
  size_t total = 0;
  Do(aclrtGetDeviceCount(&count) + aclrtGetMemInfo(ACL_HBM_MEM, &free, &total));
  std::printf("%u of %zu\n", count, total);
  Do(aclrtFree(Raw(600 << 10)));
  Blank(600 << 10);
  Raw(600 << 10);
}

}  // namespace

Scenarios Sound() {
  Scenarios all;
  for (const auto& [name, run] : std::map<std::string, void (*)()>{{"sub-allocate", SubAllocate},
                                                                   {"reuse", ReuseDescriptors},
                                                                   {"waits", WaitInEveryWay},
                                                                   {"ping-pong", PingPongAhead},
                                                                   {"relay", RelayThroughTheHost},
                                                                   {"hurry", ExitInAHurry},
                                                                   {"fork", Fork},
                                                                   {"probe", Probe},
                                                                   {"release-by-copy", ReleaseByCopy},
                                                                   {"configure", Configure},
                                                                   {"idle", Idle},
                                                                   {"devices", ShowDevices}}) {
    all[name] = [body = run](bool /*fixed*/) { body(); };
  }
  return all;
}

}  // namespace scenarios
