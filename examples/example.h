// What the examples share. It uses only the vendor's API, so they build against CANN as they are.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "acl/acl.h"
#include "aclnn/acl_meta.h"

inline void Check(int status) {
  if (status == ACL_SUCCESS) return;
  const char* message = aclGetRecentErrMsg();
  std::fprintf(stderr, "error %d: %s\n", status, message != nullptr ? message : "no message");
  std::exit(1);
}

// A device and a stream, for as long as this object lives.
class Device {
 public:
  Device() {
    Check(aclInit(nullptr));
    Check(aclrtSetDevice(0));
    Check(aclrtCreateStream(&stream_));
  }
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  ~Device() {
    aclrtDestroyStream(stream_);
    for (void* block : blocks_) aclrtFree(block);
    aclrtResetDevice(0);
    aclFinalize();
  }

  // The memory lasts as long as the device.
  void* Allocate(size_t bytes) {
    void* block = nullptr;
    Check(aclrtMalloc(&block, bytes, ACL_MEM_MALLOC_HUGE_FIRST));
    blocks_.push_back(block);
    return block;
  }

  // An uninitialized, row-major tensor. The caller destroys the descriptor.
  aclTensor* Empty(const std::vector<int64_t>& shape, aclDataType dtype) {
    size_t bytes = aclDataTypeSize(dtype);
    for (const int64_t extent : shape) bytes *= extent;
    return aclCreateTensor(shape.data(), shape.size(), dtype, nullptr, 0, ACL_FORMAT_ND, shape.data(),
                           shape.size(), Allocate(bytes));
  }

  template <class T>
  aclTensor* Upload(const std::vector<int64_t>& shape, aclDataType dtype, const std::vector<T>& values) {
    aclTensor* tensor = Empty(shape, dtype);
    const size_t bytes = values.size() * sizeof(T);
    Check(aclrtMemcpy(DataOf(tensor), bytes, values.data(), bytes, ACL_MEMCPY_HOST_TO_DEVICE));
    return tensor;
  }

  // Waits for the stream first: a copy does not.
  template <class T>
  std::vector<T> Download(const aclTensor* tensor, size_t count) {
    Check(aclrtSynchronizeStream(stream_));
    std::vector<T> values(count);
    Check(aclrtMemcpy(values.data(), count * sizeof(T), DataOf(tensor), count * sizeof(T),
                      ACL_MEMCPY_DEVICE_TO_HOST));
    return values;
  }

  // Phase one checks the arguments and says how much workspace it needs. Phase two queues the work.
  template <class PhaseOne, class PhaseTwo, class... Arguments>
  void Run(PhaseOne phase_one, PhaseTwo phase_two, Arguments... arguments) {
    uint64_t workspace_size = 0;
    aclOpExecutor* executor = nullptr;
    Check(phase_one(arguments..., &workspace_size, &executor));
    void* workspace = workspace_size > 0 ? Allocate(workspace_size) : nullptr;
    Check(phase_two(workspace, workspace_size, executor, stream_));
  }

 private:
  static void* DataOf(const aclTensor* tensor) {
    void* data = nullptr;
    Check(aclGetRawTensorAddr(tensor, &data));
    return data;
  }

  aclrtStream stream_ = nullptr;
  std::vector<void*> blocks_;
};

// An aclIntArray that destroys itself.
class Ints {
 public:
  Ints(std::initializer_list<int64_t> values) : array_(aclCreateIntArray(values.begin(), values.size())) {}
  Ints(const Ints&) = delete;
  Ints& operator=(const Ints&) = delete;
  ~Ints() { aclDestroyIntArray(array_); }

  const aclIntArray* get() const { return array_; }

 private:
  aclIntArray* array_;
};

template <class T>
void Print(const char* label, const std::vector<T>& values) {
  std::printf("%s:", label);
  for (const T value : values) std::printf(" %g", static_cast<double>(value));
  std::printf("\n");
}
