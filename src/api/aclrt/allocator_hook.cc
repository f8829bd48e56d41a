// The calls by which torch_npu's caching allocator reports to the vendor's memory checker.
#include "api/aclrt/allocator_hook.h"

#include <cstdlib>
#include <filesystem>

#include "api/boundary.h"
#include "core/profile.h"
#include "observers/check/blocks.h"

namespace foothill::api {
namespace {

struct HookRegion {
  uint32_t device;
  const void* start;
  uint64_t bytes;
};
struct HandedOutBatch {
  const void* heap;
  int32_t type;
  size_t count;
  const HookRegion* regions;
};
struct HookReference {
  int32_t type;
  const void* start;
};
struct TakenBackBatch {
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
  if (!HasTorchAdapter() || home == nullptr || queue == nullptr || std::string_view(queue) != "0") return;
  const std::string file = std::string(home) + "/lib64/libascend_kernel_hook.so";
  if (users_preload != nullptr || !std::filesystem::exists(file)) return;
  const char* before = std::getenv("LD_PRELOAD");
  users_preload = new std::string(before != nullptr ? before : "");
  setenv("LD_PRELOAD", (before != nullptr ? fmt::format("{}:{}", before, file) : file).c_str(), 1);
}

extern "C" {

[[gnu::visibility("default")]] const void* mstxDomainCreateA(const char* name) {
  // It has been seen, and children should not inherit it.
  if (const std::unique_ptr<const std::string> before{users_preload.exchange(nullptr)})
    before->empty() ? unsetenv("LD_PRELOAD") : setenv("LD_PRELOAD", before->c_str(), 1);
  return name != nullptr && name == kTensorsDomain ? static_cast<const void*>(&kTensorsDomain)
                                                   : &users_preload;
}

[[gnu::visibility("default")]] void mstxMemRegionsRegister(const void* domain, const HandedOutBatch* batch) {
  if (!check::Enabled() || domain != &kTensorsDomain) return;
  RuntimeCall(kAllocatorName, [&] {
    for (const HookRegion& region : std::span(batch->regions, batch->count))
      check::NoteHandedOut(region.start, static_cast<int64_t>(region.bytes));
  });
}

[[gnu::visibility("default")]] void mstxMemRegionsUnregister(const void* domain,
                                                             const TakenBackBatch* batch) {
  if (!check::Enabled() || domain != &kTensorsDomain) return;
  RuntimeCall(kAllocatorName, [&] {
    for (const HookReference& reference : std::span(batch->references, batch->count))
      check::NoteTakenBack(reference.start);
  });
}

}  // extern "C"

}  // namespace foothill::api
