#include "load/heap.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <malloc.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <new>
#include <string_view>

namespace {

std::atomic<int64_t> held_bytes = 0;
std::atomic<int64_t> successes_left = INT64_MAX;
std::atomic<int64_t> failure_count = 0;
std::atomic<bool> failed = false;

bool IsCalledByGlooAlone() {
  std::array<void*, 64> frames{};
  const int count = backtrace(frames.data(), frames.size());
  const auto has = [&](std::string_view library) {
    return std::any_of(frames.begin(), frames.begin() + count, [&](void* frame) {
      Dl_info info{};
      return dladdr(frame, &info) != 0 &&
             std::string_view(info.dli_fname).find(library) != std::string_view::npos;
    });
  };
  return has("/libgloo.so") && !has("/libfoothill.so");
}

bool IsDueToFail() {
  // Gloo's own thread catches nothing, so there a failure ends the process. docs/limits.md says so.
  thread_local const bool is_gloos_thread = IsCalledByGlooAlone();
  if (is_gloos_thread) return false;
  const int64_t left = --successes_left;
  return left < 0 && -left <= failure_count;
}

void* Take(size_t bytes, std::align_val_t alignment = std::align_val_t{16}) noexcept {
  if (IsDueToFail()) {
    failed = true;
    return nullptr;
  }
  void* memory = memalign(static_cast<size_t>(alignment), std::max<size_t>(bytes, 1));
  held_bytes += static_cast<int64_t>(malloc_usable_size(memory));
  return memory;
}

void* OrThrow(void* memory) { return memory != nullptr ? memory : throw std::bad_alloc(); }

void GiveBack(void* memory) {
  held_bytes -= static_cast<int64_t>(malloc_usable_size(memory));
  std::free(memory);
}

}  // namespace

void* operator new(size_t bytes) { return OrThrow(Take(bytes)); }
void* operator new(size_t bytes, std::align_val_t alignment) { return OrThrow(Take(bytes, alignment)); }
void* operator new(size_t bytes, const std::nothrow_t& /*tag*/) noexcept { return Take(bytes); }
void* operator new(size_t bytes, std::align_val_t alignment, const std::nothrow_t& /*tag*/) noexcept {
  return Take(bytes, alignment);
}
void operator delete(void* memory) noexcept { GiveBack(memory); }
void operator delete(void* memory, size_t /*bytes*/) noexcept { GiveBack(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { GiveBack(memory); }
void operator delete(void* memory, size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  GiveBack(memory);
}

namespace foothill::test::heap {

int64_t HeldBytes() { return held_bytes; }

void FailAfter(int64_t successes, int64_t failures) {
  failed = false;
  failure_count = failures;
  successes_left = successes;
}

bool Recover() {
  successes_left = INT64_MAX;
  return failed;
}

}  // namespace foothill::test::heap
