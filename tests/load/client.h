// A client's helpers, which never allocate, and throw the status of a call that fails.
#pragma once

#include <array>
#include <cstdint>
#include <exception>
#include <memory>
#include <span>
#include <tuple>

#include "acl/acl.h"
#include "aclnn/acl_meta.h"

namespace foothill::test {

struct Refusal : std::exception {
  explicit Refusal(int code) : status(code), message(aclGetRecentErrMsg()) {}
  const char* what() const noexcept override { return message == nullptr ? "" : message; }

  int status;
  const char* message;
};

inline void Do(int status) {
  if (status != 0) throw Refusal(status);
}

// Ends a handle with its own call. A test may put another way to make such calls here.
inline void (*release)(int (*call)(void*), void* handle) = [](int (*call)(void*), void* handle) {
  Do(call(handle));
};

template <auto kRelease, class T = void>
struct Releaser {
  void operator()(T* handle) const {
    release([](void* same) { return kRelease(static_cast<T*>(same)); }, handle);
  }
};

template <auto kRelease, class T = void>
using Owned = std::unique_ptr<T, Releaser<kRelease, T>>;

using Block = Owned<aclrtFree>;
using Stream = Owned<aclrtDestroyStream>;
using Event = Owned<aclrtDestroyEvent>;
using Graph = Owned<aclmdlRIDestroy>;
using Descriptor = Owned<aclDestroyTensor, aclTensor>;
using IntArray = Owned<aclDestroyIntArray, aclIntArray>;
using TensorList = Owned<aclDestroyTensorList, aclTensorList>;

// For a call that gives its handle through the first argument.
template <class Owner, class Create, class... Arguments>
Owner Make(Create create, Arguments... arguments) {
  void* handle = nullptr;
  Do(create(&handle, arguments...));
  return Owner(handle);
}

inline Block NewBlock(size_t bytes) { return Make<Block>(aclrtMalloc, bytes, ACL_MEM_MALLOC_HUGE_FIRST); }
inline Stream NewStream() { return Make<Stream>(aclrtCreateStream); }
inline Event NewEvent() { return Make<Event>(aclrtCreateEventExWithFlag, ACL_EVENT_SYNC); }

template <class T>
T* Created(T* descriptor) {
  Do(descriptor == nullptr ? -1 : 0);
  return descriptor;
}

using List = std::initializer_list<int64_t>;

// Calls at different offsets do not share a plan.
inline Descriptor DescribeAt(void* data, int64_t offset, List shape, aclDataType dtype = ACL_INT32) {
  return Descriptor(Created(aclCreateTensor(shape.begin(), shape.size(), dtype, nullptr, offset,
                                            ACL_FORMAT_ND, shape.begin(), shape.size(), data)));
}

inline Descriptor Describe(void* data, List shape, aclDataType dtype = ACL_INT32) {
  return DescribeAt(data, 0, shape, dtype);
}

inline IntArray Ints(List values) {
  return IntArray(Created(aclCreateIntArray(values.begin(), values.size())));
}

inline TensorList Pair(Descriptor first, Descriptor second) {
  const std::array<aclTensor*, 2> items = {first.get(), second.get()};
  TensorList list(Created(aclCreateTensorList(items.data(), items.size())));
  std::ignore = first.release();
  std::ignore = second.release();
  return list;
}

// Elements `first` and on, each as a tensor. To stack them takes a plan of some 20 KiB.
inline TensorList HundredElements(void* data, int64_t first) {
  std::array<aclTensor*, 100> items{};
  for (aclTensor*& item : items) item = DescribeAt(data, first++, {1}).release();
  return TensorList(Created(aclCreateTensorList(items.data(), items.size())));
}

// Both phases of an operator. Its workspace is freed at once, which is safe here and would not be on a chip.
template <class PhaseOne, class PhaseTwo, class... Values>
void Queue(aclrtStream stream, PhaseOne phase_one, PhaseTwo phase_two, const Values&... values) {
  const auto raw = [](const auto& value) {
    if constexpr (requires { value.get(); }) {
      return value.get();
    } else {
      return value;
    }
  };
  uint64_t bytes = 0;
  aclOpExecutor* planned = nullptr;
  Do(phase_one(raw(values)..., &bytes, &planned));
  Owned<aclDestroyAclOpExecutor, aclOpExecutor> executor(planned);
  const Block workspace = bytes > 0 ? NewBlock(bytes) : nullptr;
  Do(phase_two(workspace.get(), bytes, executor.release(), stream));
}

#define OP(name) aclnn##name##GetWorkspaceSize, aclnn##name

inline void Upload(void* to, std::span<const int32_t> from) {
  Do(aclrtMemcpy(to, from.size_bytes(), from.data(), from.size_bytes(), ACL_MEMCPY_HOST_TO_DEVICE));
}

inline void Download(std::span<int32_t> to, const void* from) {
  Do(aclrtMemcpy(to.data(), to.size_bytes(), from, to.size_bytes(), ACL_MEMCPY_DEVICE_TO_HOST));
}

inline void Copy(void* to, const void* from, size_t bytes, aclrtStream stream) {
  Do(aclrtMemcpyAsync(to, bytes, from, bytes, ACL_MEMCPY_DEVICE_TO_DEVICE, stream));
}

inline void Order(aclrtStream first, aclrtEvent event, aclrtStream second) {
  Do(aclrtRecordEvent(event, first));
  Do(aclrtStreamWaitEvent(second, event));
}

}  // namespace foothill::test
