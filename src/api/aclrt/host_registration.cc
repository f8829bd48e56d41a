// The calls that make the caller's own memory count as pinned.
#include "acl/acl.h"
#include "api/aclrt/release.h"
#include "runtime/context.h"

using namespace foothill;
using namespace foothill::api;
using namespace foothill::runtime;

namespace {

void Register(void* ptr, uint64_t size, bool read_only, bool gives_device_address) {
  FH_CHECK(size > 0, ACL_ERROR_INVALID_PARAM, "size is 0 but must be 1 or more");
  FH_REQUIRE(size <= kMaxBytes && static_cast<uint64_t>(AddressOf(ptr)) <= kMaxBytes,
             "the {} bytes at {} are past the limit of 2^60", size, ptr);
  CurrentContext();
  Memory::Get().Register(ptr, static_cast<int64_t>(size), read_only, gives_device_address);
}

}  // namespace

aclError aclrtHostRegister(void* ptr, uint64_t size, aclrtHostRegisterType type, void** devPtr) {
  return RuntimeCall(__func__, [&] {
    FH_REQUIRED(ptr);
    FH_REQUIRED(devPtr);
    FH_REQUIRE((type & ~(ACL_HOST_REGISTER_IOMEMORY | ACL_HOST_REGISTER_READONLY)) == 0,
               "type is {} but must be 0, 4 or 8", fmt::underlying(type));
    Register(ptr, size, (type & ACL_HOST_REGISTER_READONLY) != 0, true);
    *devPtr = ptr;
  });
}

aclError aclrtHostRegisterV2(void* ptr, uint64_t size, uint32_t flag) {
  return RuntimeCall(__func__, [&] {
    constexpr uint32_t kKnown =
        ACL_HOST_REG_MAPPED | ACL_HOST_REG_IOMEMORY | ACL_HOST_REG_READONLY | ACL_HOST_REG_PINNED;
    FH_REQUIRED(ptr);
    FH_REQUIRE(flag != 0 && (flag & ~kKnown) == 0,
               "flag is {:#x} but must be one or more of the ACL_HOST_REG flags", flag);
    Register(ptr, size, (flag & ACL_HOST_REG_READONLY) != 0, false);
  });
}

aclError aclrtHostUnregister(void* ptr) {
  return RuntimeCall(__func__, [&] {
    FH_REQUIRED(ptr);
    Memory& memory = Memory::Get();
    const std::shared_ptr<Allocation> range = memory.registered.Find(ptr);
    FH_CHECK(range && range->data == ptr, ACL_ERROR_HOST_MEMORY_NOT_REGISTERED,
             "no registered range starts at {}", ptr);
    if (memory.usable.Find(ptr) == range) Release("ptr", ptr, [&] { memory.Free(range->kind, ptr); });
    memory.registered.Remove(range->kind, ptr);
  });
}
