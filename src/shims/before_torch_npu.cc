// libge_runner.so, which torch_npu links but does not need. So this runs just before torch_npu's own
// constructors, even in a process that has long had libfoothill.
#include <dlfcn.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <string>
#include <unordered_set>

namespace {

constexpr const char* kRemedy =
    "install a CPU build: pip install torch==RELEASE --index-url https://download.pytorch.org/whl/cpu";

std::terminate_handler earlier_handler = nullptr;

// For a release in which other keys clash.
[[noreturn]] void ExplainClash() {
  try {
    if (const std::exception_ptr thrown = std::current_exception()) std::rethrow_exception(thrown);
  } catch (const std::exception& error) {
    if (std::strstr(error.what(), "Duplicated key") != nullptr) {
      std::fprintf(stderr, "foothill: torch_npu cannot load beside this GPU build of PyTorch; %s\n", kRemedy);
      _exit(1);
    }
  } catch (...) {  // It is for the earlier handler.
  }
  earlier_handler();
  std::abort();
}

// A GPU build of PyTorch and torch_npu register the same two options of their allocators, and the second
// aborts.
void MakeRoomForAllocatorOptions() {
  void* c10 = dlopen("libc10.so", RTLD_LAZY | RTLD_NOLOAD);
  if (c10 == nullptr) return;
  const auto keys = reinterpret_cast<std::unordered_set<std::string>& (*)()>(
      dlsym(c10, "_ZN3c1016CachingAllocator26AcceleratorAllocatorConfig14getMutableKeysB5cxx11Ev"));
  if (keys != nullptr &&
      keys().erase("pinned_reserve_segment_size_mb") + keys().erase("per_process_memory_fraction") > 0)
    std::fputs(
        "foothill: note: on a chip, torch_npu aborts beside this GPU build of PyTorch, and needs a CPU "
        "build\n",
        stderr);
  earlier_handler = std::set_terminate(ExplainClash);
  dlclose(c10);
}

[[gnu::constructor]] void BeforeTorchNpu() {
  MakeRoomForAllocatorOptions();
  // Its warnings tell the summary of the operators that it has not found.
  if (std::getenv("FOOTHILL_SUMMARY") != nullptr) setenv("ASCEND_GLOBAL_LOG_LEVEL", "2", /*replace=*/0);
}

}  // namespace
