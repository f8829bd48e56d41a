// What the scenarios are written with: a client's view of the API, and nothing of the library's own.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <functional>
#include <map>
#include <string>
#include <vector>
#include "acl/acl.h"
#include "aclnnop/aclnn_repeat.h"

namespace scenarios {

// A faulty scenario has a twin: itself, when `fixed`.
using Scenarios = std::map<std::string, std::function<void(bool fixed)>>;
Scenarios Faulty();
Scenarios Sound();
Scenarios Hostile();
Scenarios Long();
Scenarios Rank();

// The test reads the statuses that are not 0.
inline void Do(int status) {
  if (status != 0) std::printf("%d\n", status);
}

// Runs when the scenario is over and the device has been synchronized.
void Later(std::function<int()> cleanup);

inline constexpr size_t kBytes = 256;

inline float* Raw(size_t bytes = kBytes) {
  void* data = nullptr;
  Do(aclrtMalloc(&data, bytes, ACL_MEM_MALLOC_HUGE_FIRST));
  return static_cast<float*>(data);
}

inline float* Blank(size_t bytes = kBytes) {
  float* data = Raw(bytes);
  Later([data] { return aclrtFree(data); });
  return data;
}

inline float* Zeros(size_t bytes = kBytes) {
  float* data = Blank(bytes);
  Do(aclrtMemset(data, bytes, 0, bytes));
  return data;
}

inline float* Pinned(size_t bytes = kBytes) {
  void* data = nullptr;
  Do(aclrtMallocHost(&data, bytes));
  Later([data] { return aclrtFreeHost(data); });
  return static_cast<float*>(std::memset(data, 0, bytes));
}

inline void CopyAsync(void* to, const void* from, aclrtStream stream) {
  Do(aclrtMemcpyAsync(to, kBytes, from, kBytes, ACL_MEMCPY_DEFAULT, stream));
}

inline aclrtStream NewStream() {
  aclrtStream stream = nullptr;
  Do(aclrtCreateStream(&stream));
  Later([stream] { return aclrtDestroyStream(stream); });
  return stream;
}

inline aclrtEvent NewEvent(aclError (*create)(aclrtEvent*, uint32_t) = aclrtCreateEventExWithFlag) {
  aclrtEvent event = nullptr;
  Do(create(&event, ACL_EVENT_SYNC));
  Later([event] { return aclrtDestroyEvent(event); });
  return event;
}

inline void Order(aclrtStream first, aclrtStream second) {
  aclrtEvent event = NewEvent();
  Do(aclrtRecordEvent(event, first));
  Do(aclrtStreamWaitEvent(second, event));
}

inline void Fill(void* data, aclrtStream stream) { Do(aclrtMemsetAsync(data, kBytes, 1, kBytes, stream)); }

inline void ReadBack(const void* data) {
  std::vector<char> host(kBytes);
  Do(aclrtMemcpy(host.data(), kBytes, data, kBytes, ACL_MEMCPY_DEVICE_TO_HOST));
}

// Eight floats.
struct Vector {
  aclTensor* Describe() const {
    const int64_t count = 8;
    return aclCreateTensor(&count, 1, ACL_FLOAT, &stride, offset, ACL_FORMAT_ND, &storage, 1, data);
  }

  void* data;
  int64_t stride = 1;
  int64_t offset = 0;
  int64_t storage = 64;
};

// A copy by aclnnRepeat, after its phase one.
struct Copy {
  Copy(const Vector& from, const Vector& to) : self(from.Describe()), out(to.Describe()) { Plan(); }
  Copy(const Copy&) = delete;
  Copy& operator=(const Copy&) = delete;
  ~Copy() {
    Do(aclDestroyTensor(self));
    Do(aclDestroyTensor(out));
  }

  void Plan() {
    const int64_t once = 1;
    const aclIntArray* repeats = aclCreateIntArray(&once, 1);
    Do(aclnnRepeatGetWorkspaceSize(self, repeats, out, &bytes, &executor));
    Do(aclDestroyIntArray(repeats));
  }
  void Launch(aclrtStream stream = nullptr, void* workspace = nullptr) const {
    Do(aclnnRepeat(workspace == nullptr && bytes > 0 ? Blank(bytes) : workspace, bytes, executor, stream));
  }

  aclTensor* self;
  aclTensor* out;
  uint64_t bytes = 0;
  aclOpExecutor* executor = nullptr;
};

}  // namespace scenarios
