// The calls that allocate and free.
#include "runtime/memory.h"

#include "acl/acl.h"
#include "api/boundary.h"
#include "core/profile.h"
#include "runtime/context.h"

using namespace foothill;
using namespace foothill::api;
using namespace foothill::runtime;

namespace {

// The size is rounded up to 32, and `spare` bytes follow, as on a chip.
void* Allocate(MemoryKind kind, size_t size, size_t spare) {
  constexpr size_t kUnit = 32;
  FH_CHECK(size > 0, ACL_ERROR_INVALID_PARAM, "size is 0 but must be 1 or more");
  FH_CHECK(size <= SIZE_MAX - (kUnit - 1) - spare, ACL_ERROR_INVALID_PARAM,
           "size is {}, which overflows when padded", size);
  return Memory::Get().Allocate(kind, CurrentContext().device(), size,
                                (size + kUnit - 1) / kUnit * kUnit + spare);
}

size_t SpareBytes(aclrtMemMallocPolicy policy) {
  const int pages = policy & 0xFF;
  const bool gigabyte_pages = pages == ACL_MEM_MALLOC_HUGE1G_ONLY || pages == ACL_MEM_MALLOC_HUGE1G_ONLY_P2P;
  return gigabyte_pages || CurrentProfile() == Profile::k950 ? 0 : 32;
}

}  // namespace

aclError aclrtMalloc(void** devPtr, size_t size, aclrtMemMallocPolicy policy) {
  return RuntimeCall(__func__, [&] {
    FH_REQUIRED(devPtr);
    *devPtr = Allocate(MemoryKind::kDevice, size, SpareBytes(policy));
  });
}

aclError aclrtMallocAlign32(void** devPtr, size_t size, aclrtMemMallocPolicy /*policy*/) {
  return RuntimeCall(__func__, [&] {
    FH_REQUIRED(devPtr);
    *devPtr = Allocate(MemoryKind::kDevice, size, 0);
  });
}

aclError aclrtMallocHost(void** hostPtr, size_t size) {
  return RuntimeCall(__func__, [&] {
    FH_REQUIRED(hostPtr);
    *hostPtr = Allocate(MemoryKind::kPinned, size, 0);
  });
}

aclError aclrtFree(void* devPtr) {
  return RuntimeCall(__func__, [&] {
    FH_REQUIRED(devPtr);
    Memory::Get().Free(MemoryKind::kDevice, devPtr);
  });
}

aclError aclrtFreeHost(void* hostPtr) {
  return RuntimeCall(__func__, [&] {
    FH_REQUIRED(hostPtr);
    Memory::Get().Free(MemoryKind::kPinned, hostPtr);
  });
}
