#pragma once

#include <sanitizer/asan_interface.h>
#include <sys/mman.h>

#include <map>

#include "core/integers.h"
#include "plan/step.h"

namespace foothill::test {

// Memory that the host cannot touch, as a GPU's is. It is open only while the double does its work.
class DeviceMemory {
 public:
  static constexpr int64_t kBytes = 8192 * kMiB;

  // Null if there is no room.
  Byte* Allocate(int64_t bytes) {
    Byte* start = base_;
    for (const auto& [other, size] : blocks_) {
      if (other - start >= Padded(bytes)) break;
      start = other + Padded(size);
    }
    if (Padded(bytes) > base_ + kBytes - start) return nullptr;
    blocks_[start] = bytes;
    used_ += bytes;
    ASAN_POISON_MEMORY_REGION(start + bytes, Padded(bytes) - bytes);
    return start;
  }

  void Free(void* start) {
    const int64_t bytes = blocks_.extract(static_cast<Byte*>(start)).mapped();
    used_ -= bytes;
    ASAN_UNPOISON_MEMORY_REGION(static_cast<Byte*>(start) + bytes, Padded(bytes) - bytes);
    if (bytes >= kMiB)
      madvise(static_cast<Byte*>(start) + (-reinterpret_cast<intptr_t>(start) & (kPage - 1)),
              (bytes / kPage - 1) * kPage, MADV_DONTNEED);
  }

  bool Has(const void* address) const { return base_ <= address && address < base_ + kBytes; }
  int64_t used() const { return used_; }

  void SetOpen(bool is_open) {
    if (is_open)
      open_bytes_ =
          blocks_.empty() ? 0 : RoundUp(blocks_.rbegin()->first + blocks_.rbegin()->second - base_, kPage);
    mprotect(base_, open_bytes_, is_open ? PROT_READ | PROT_WRITE : PROT_NONE);
  }

 private:
  static constexpr int64_t kPage = 64 * kKiB;

  // CUDA aligns to 256.
  static int64_t Padded(int64_t bytes) { return RoundUp(bytes + 1, 256); }

  Byte* const base_ = static_cast<Byte*>(
      mmap(nullptr, kBytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
  std::map<Byte*, int64_t> blocks_;
  int64_t used_ = 0;
  int64_t open_bytes_ = 0;
};

}  // namespace foothill::test
