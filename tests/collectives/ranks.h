// A thread for each rank, on a device of its own.
#pragma once

#include <gmock/gmock.h>

#include <numeric>
#include <thread>

#include "hccl/hccl.h"
#include "support/tensor.h"

namespace foothill::test {

using Words = std::vector<int32_t>;
inline constexpr HcclDataType kWord = HCCL_DATA_TYPE_INT32;

struct Rank {
  // What this rank, or another, starts with.
  static Words Of(int owner, int64_t count) {
    Words words(count);
    std::iota(words.begin(), words.end(), 100 * (owner + 1));
    return words;
  }

  template <class T>
  T* Put(const std::vector<T>& values) {
    Storage& storage = *memory.emplace_back(std::make_unique<Storage>(values.size() * sizeof(T) + 1));
    std::copy_n(reinterpret_cast<const uint8_t*>(values.data()), values.size() * sizeof(T),
                storage.expected.begin());
    storage.Upload();
    return static_cast<T*>(storage.device);
  }
  int32_t* Own(int64_t count) { return Put(Of(rank, count)); }
  int32_t* Blank(int64_t count) { return Put(Words(count, -1)); }

  template <class T>
  std::vector<T> Get(const T* data, size_t count) const {
    std::vector<T> values(count);
    EXPECT_EQ(aclrtSynchronizeStream(stream), ACL_SUCCESS) << aclGetRecentErrMsg();
    aclrtMemcpy(values.data(), count * sizeof(T), data, count * sizeof(T), ACL_MEMCPY_DEVICE_TO_HOST);
    return values;
  }

  // Why its work has failed, or nothing.
  std::string Failure() const {
    return aclrtSynchronizeStream(stream) == ACL_SUCCESS ? "" : aclGetRecentErrMsg();
  }

  int rank;
  int size;
  HcclComm comm = nullptr;
  aclrtStream stream = nullptr;
  std::vector<std::unique_ptr<Storage>> memory;
};

inline void OnThreads(int count, const std::function<void(int)>& body) {
  std::vector<std::jthread> threads(count);
  for (int i = 0; i < count; ++i) threads[i] = std::jthread(body, i);
}

inline void OnRanks(int size, const std::function<void(Rank&)>& body, int32_t timeout = 60) {
  HcclRootInfo info;
  ASSERT_EQ(HcclGetRootInfo(&info), HCCL_SUCCESS);
  HcclCommConfig config;
  HcclCommConfigInit(&config);
  config.hcclExecTimeOut = timeout;
  OnThreads(size, [&](int rank) {
    Rank me{rank, size};
    ASSERT_EQ(aclrtSetDevice(rank) + aclrtCreateStream(&me.stream), ACL_SUCCESS);
    ASSERT_EQ(HcclCommInitRootInfoConfig(size, &info, rank, &config, &me.comm), HCCL_SUCCESS)
        << aclGetRecentErrMsg();
    body(me);
    aclrtDestroyStream(me.stream);
    EXPECT_EQ(HcclCommDestroy(me.comm), HCCL_SUCCESS);
    me.memory.clear();
    aclrtResetDevice(rank);
  });
}

}  // namespace foothill::test
