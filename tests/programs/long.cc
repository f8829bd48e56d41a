// Programs that make $CALLS calls and never synchronize, as frameworks do. Unless it is fixed, each then
// reads what its first call wrote. They print the most memory that they held, in MiB.
#include <sys/resource.h>

#include <array>
#include <cstdlib>

#include "client.h"

namespace scenarios {
namespace {

constexpr size_t kPool = 64 << 20;

void Set(float* data, size_t bytes, aclrtStream stream = nullptr) {
  Do(aclrtMemsetAsync(data, bytes, 0, bytes, stream));
}

void AppendRows(float* pool, int64_t calls) {
  const std::array streams = {NewStream(), NewStream()};
  const float* row = Zeros();
  for (int64_t i = 0; i < calls; ++i)
    Do(aclrtMemcpy2dAsync(pool + i, kPool / 4, row, 4, 4, 4, ACL_MEMCPY_DEVICE_TO_DEVICE, streams[i % 2]));
}

void WriteSmallAfterLarge(float* pool, int64_t calls) {
  Set(pool, kPool / 2);
  aclrtStream other = NewStream();
  for (int64_t i = 0; i < calls; ++i) Set(pool + kPool / 8 + 2 * i, 4, i % 2 == 0 ? other : nullptr);
}

void JoinShortStreams(float* pool, int64_t calls) {
  aclrtEvent event = NewEvent();
  for (int64_t i = 0; i < calls / 4; ++i) {
    aclrtStream stream = nullptr;
    Do(aclrtCreateStream(&stream) + aclrtRecordEvent(event, nullptr) + aclrtStreamWaitEvent(stream, event));
    Set(pool, 4, stream);
    Do(aclrtRecordEvent(event, stream) + aclrtStreamWaitEvent(nullptr, event) + aclrtDestroyStream(stream));
  }
  Set(pool, 4);
}

void ChangeSizes(float* pool, int64_t calls) {
  for (int64_t i = 0; i < calls; ++i) Set(pool, 1 + i * 7919 % 20011);
}

void AllocateAndFree(float* pool, int64_t calls) {
  Set(pool, 4);
  for (int64_t i = 0; i < calls / 16; ++i) Do(aclrtFree(Raw(kPool)));
}

}  // namespace

Scenarios Long() {
  Scenarios all;
  for (const auto& [name, run] :
       std::map<std::string, void (*)(float*, int64_t)>{{"rows", AppendRows},
                                                        {"small", WriteSmallAfterLarge},
                                                        {"streams", JoinShortStreams},
                                                        {"sizes", ChangeSizes},
                                                        {"blocks", AllocateAndFree}}) {
    all["long/" + name] = [body = run](bool fixed) {
      float* pool = Blank(kPool);
      body(pool, std::atoll(std::getenv("CALLS")));
      float first = 0;
      if (!fixed) aclrtMemcpy(&first, sizeof(first), pool, sizeof(first), ACL_MEMCPY_DEVICE_TO_HOST);
      rusage usage{};
      getrusage(RUSAGE_SELF, &usage);
      std::printf("%ld\n", usage.ru_maxrss >> 10);
    };
  }
  return all;
}

}  // namespace scenarios
