// The calls that copy and set memory.
#include "acl/acl.h"
#include "api/boundary.h"
#include "runtime/context.h"
#include "runtime/transfer.h"

using namespace foothill;
using namespace foothill::api;
using namespace foothill::runtime;

namespace {

enum class Side : uint8_t { kPageable, kPinned, kDevice };

Side SideOf(const void* pointer) {
  const auto allocation = Memory::Get().Find(pointer);
  if (!allocation) return Side::kPageable;
  return allocation->kind() == MemoryKind::kDevice ? Side::kDevice : Side::kPinned;
}

void CheckCopy(const void* dst, size_t destMax, const void* src, size_t count, aclrtMemcpyKind kind) {
  FH_REQUIRED(dst);
  FH_REQUIRED(src);
  FH_CHECK(static_cast<uint32_t>(kind) <= ACL_MEMCPY_HOST_TO_BUF_TO_DEVICE, ACL_ERROR_INVALID_PARAM,
           "kind is {} but must be from 0 to 5", fmt::underlying(kind));
  FH_REQUIRE(count <= destMax, "count is {} but destMax is only {}", count, destMax);
}

void CheckSet(const void* devPtr, size_t maxCount, size_t count) {
  FH_REQUIRED(devPtr);
  FH_REQUIRE(count <= maxCount, "count is {} but maxCount is only {}", count, maxCount);
}

// A copy engine cannot reach pageable memory, so such a copy waits for the stream and is made by the host.
void SubmitCopy(Stream& stream, Job job, Side to, Side from, aclrtMemcpyKind kind) {
  const bool pageable = to == Side::kPageable || from == Side::kPageable;
  if (pageable && kind == ACL_MEMCPY_DEVICE_TO_DEVICE)
    return stream.Submit(std::move(job));  // Taken on trust.
  FH_CHECK(to == Side::kDevice || from == Side::kDevice, ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
           "neither dst nor src is device memory; use aclrtMemcpy between host buffers");
  if (!pageable) return stream.Submit(std::move(job));
  const aclrtMemcpyKind actual = to == Side::kDevice ? ACL_MEMCPY_HOST_TO_DEVICE : ACL_MEMCPY_DEVICE_TO_HOST;
  FH_REQUIRE(kind == actual || kind >= ACL_MEMCPY_DEFAULT, "kind is {} but the pointers imply {}",
             fmt::underlying(kind), fmt::underlying(actual));
  stream.Synchronize();
  job.Run();
}

}  // namespace

aclError aclrtMemcpy(void* dst, size_t destMax, const void* src, size_t count, aclrtMemcpyKind kind) {
  return RuntimeCall(__func__, [&] {
    if (count == 0) return;
    CheckCopy(dst, destMax, src, count, kind);
    if (dst == src) return;
    CurrentContext();
    CopyJob("aclrtMemcpy", dst, src, count).Run();
  });
}

aclError aclrtMemcpyAsync(void* dst, size_t destMax, const void* src, size_t count, aclrtMemcpyKind kind,
                          aclrtStream stream) {
  return RuntimeCall(__func__, [&] {
    if (count == 0) return;
    CheckCopy(dst, destMax, src, count, kind);
    const auto queue = CurrentContext().OwnStream(stream);
    if (dst != src)
      SubmitCopy(*queue, CopyJob("aclrtMemcpyAsync", dst, src, count), SideOf(dst), SideOf(src), kind);
  });
}

aclError aclrtMemset(void* devPtr, size_t maxCount, int32_t value, size_t count) {
  return RuntimeCall(__func__, [&] {
    if (count == 0) return;
    CheckSet(devPtr, maxCount, count);
    CurrentContext();
    SetJob("aclrtMemset", devPtr, static_cast<Byte>(value), count).Run();
  });
}

aclError aclrtMemsetAsync(void* devPtr, size_t maxCount, int32_t value, size_t count, aclrtStream stream) {
  return RuntimeCall(__func__, [&] {
    if (count == 0) return;
    CheckSet(devPtr, maxCount, count);
    const auto queue = CurrentContext().OwnStream(stream);
    Job job = SetJob("aclrtMemsetAsync", devPtr, static_cast<Byte>(value), count);
    if (SideOf(devPtr) == Side::kDevice) {
      queue->Submit(std::move(job));
    } else {
      job.Run();
    }
  });
}
