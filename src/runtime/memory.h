// Device and pinned memory, and the map from an address to the allocation that it lies in.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "core/region.h"
#include "plan/plan.h"

namespace foothill::runtime {

enum class MemoryKind : uint8_t { kDevice, kPinned };

inline int64_t AddressOf(const void* pointer) { return reinterpret_cast<intptr_t>(pointer); }

// Queued work shares in the ownership, so the pages outlive a free that comes too early.
class Allocation {
 public:
  Allocation(MemoryKind kind, int device, int64_t size, int64_t padded_size);
  Allocation(const Allocation&) = delete;
  Allocation& operator=(const Allocation&) = delete;
  ~Allocation();

  Byte* data() const { return data_; }
  MemoryKind kind() const { return kind_; }
  int device() const { return device_; }
  Span requested() const { return Span{0, size_} + AddressOf(data_); }
  Span padded() const { return Span{0, padded_size_} + AddressOf(data_); }

 private:
  Byte* data_;
  MemoryKind kind_;
  int device_;
  int64_t size_;
  int64_t padded_size_;
};

// An address, with the allocation that it lay in when it was given. Searching for that at each launch would
// be most of the cost of a stack of many small inputs.
struct Binding {
  static Binding To(void* address);

  Byte* data = nullptr;
  std::weak_ptr<Allocation> allocation;
};

class Memory {
 public:
  static Memory& Get();

  void* Allocate(MemoryKind kind, int device, size_t size, size_t padded);
  void Free(MemoryKind kind, void* pointer);

  // Null for memory that is not ours.
  std::shared_ptr<Allocation> Find(const void* pointer) const;

 private:
  mutable std::mutex mutex_;
  std::map<int64_t, std::shared_ptr<Allocation>> by_end_;
  std::map<int, int64_t> used_bytes_;  // By device.
};

}  // namespace foothill::runtime
