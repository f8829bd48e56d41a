// The calls by which torch_npu's caching allocator reports to the vendor's memory checker.
#include "api/aclrt/allocator_hook.h"

#include <unistd.h>

#include <cstdlib>

#include "api/boundary.h"
#include "core/profile.h"

namespace foothill::api {
namespace {

using runtime::Detail;
using runtime::Observer;

struct HookRegion {
  uint32_t device;
  const void* start;
  uint64_t bytes;
};
struct RegisterBatch {
  const void* heap;
  int32_t type;
  size_t count;
  const HookRegion* regions;
};
struct HookReference {
  int32_t type;
  const void* start;
};
struct UnregisterBatch {
  size_t count;
  const HookReference* references;
};

constexpr std::string_view kTensorsDomain = "ptaCaching";
constexpr const char* kAllocatorName = "the caching allocator";

// What LD_PRELOAD was, while we have changed it.
std::atomic<const std::string*> users_preload = nullptr;

}  // namespace

// The allocator reports if it finds a certain file in LD_PRELOAD at its first use. It need not be loaded.
void AskAllocatorToReport() {
  const char* home = std::getenv("ASCEND_HOME_PATH");
  const char* queue = std::getenv("TASK_QUEUE_ENABLE");
  // With a queue, the reports would overtake the operators.
  if (!IsWanted(Detail::kSuballocations) || !HasTorchAdapter() || home == nullptr || queue == nullptr ||
      std::string_view(queue) != "0")
    return;
  const std::string file = std::string(home) + "/lib64/libascend_kernel_hook.so";
  if (users_preload != nullptr || access(file.c_str(), F_OK) != 0) return;
  const char* before = std::getenv("LD_PRELOAD");
  users_preload = new std::string(before != nullptr ? before : "");
  setenv("LD_PRELOAD", (before != nullptr ? fmt::format("{}:{}", before, file) : file).c_str(), 1);
}

extern "C" {

[[gnu::visibility("default")]] const void* mstxDomainCreateA(const char* name) {
  // It has been seen, and children should not inherit it.
  if (const std::unique_ptr<const std::string> before{users_preload.exchange(nullptr)}) {
    if (before->empty()) {
      unsetenv("LD_PRELOAD");
    } else {
      setenv("LD_PRELOAD", before->c_str(), 1);
    }
  }
  return name != nullptr && name == kTensorsDomain ? static_cast<const void*>(&kTensorsDomain)
                                                   : &users_preload;
}

[[gnu::visibility("default")]] void mstxMemRegionsRegister(const void* domain, const RegisterBatch* batch) {
  if (!IsWanted(Detail::kSuballocations) || domain != &kTensorsDomain) return;
  RuntimeCall(kAllocatorName, [&] {
    for (const HookRegion& region : std::span(batch->regions, batch->count))
      Notify(&Observer::OnSuballocated, region.start, static_cast<int64_t>(region.bytes));
  });
}

[[gnu::visibility("default")]] void mstxMemRegionsUnregister(const void* domain,
                                                             const UnregisterBatch* batch) {
  if (!IsWanted(Detail::kSuballocations) || domain != &kTensorsDomain) return;
  RuntimeCall(kAllocatorName, [&] {
    for (const HookReference& reference : std::span(batch->references, batch->count))
      Notify(&Observer::OnSubfreed, reference.start);
  });
}

}  // extern "C"

}  // namespace foothill::api
