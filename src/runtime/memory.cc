#include "runtime/memory.h"

#include "core/integers.h"
#include "cpu/backend.h"
#include "runtime/immortal.h"

namespace foothill::runtime {

Allocation::Allocation(MemoryKind kind, int device, int64_t size, int64_t padded_size)
    : data_(cpu::Allocate(padded_size)),
      kind_(kind),
      device_(device),
      size_(size),
      padded_size_(padded_size) {
  FH_CHECK(data_ != nullptr, ACL_ERROR_RT_MEMORY_ALLOCATION, "the system has no memory for {} bytes", size);
}

Allocation::~Allocation() { cpu::Release(data_, padded_size_); }

Binding Binding::To(void* address) { return {static_cast<Byte*>(address), Memory::Get().Find(address)}; }

Memory& Memory::Get() { return Immortal<Memory>(); }

void* Memory::Allocate(MemoryKind kind, int device, size_t size, size_t padded) {
  static const int64_t capacity = cpu::MemoryBytes();

  const std::lock_guard lock(mutex_);
  int64_t& used = used_bytes_[device];
  const int64_t room = kind == MemoryKind::kDevice ? capacity - used : capacity;
  FH_CHECK(padded <= static_cast<size_t>(room), ACL_ERROR_RT_MEMORY_ALLOCATION,
           "size is {} but only {} of {} bytes are free", size, room, capacity);
  const auto allocation = std::make_shared<Allocation>(kind, device, size, padded);
  by_end_.emplace(allocation->padded().end, allocation);
  if (kind == MemoryKind::kDevice) used += allocation->padded().size();
  return allocation->data();
}

void Memory::Free(MemoryKind kind, void* pointer) {
  const std::shared_ptr<Allocation> allocation = Find(pointer);
  FH_CHECK(allocation && allocation->data() == pointer, ACL_ERROR_RT_PARAM_INVALID,
           "{} is not the start of a live allocation", pointer);
  FH_CHECK(allocation->kind() == kind, ACL_ERROR_RT_PARAM_INVALID, "{} must be freed with {}", pointer,
           kind == MemoryKind::kDevice ? "aclrtFreeHost" : "aclrtFree");
  const std::lock_guard lock(mutex_);
  FH_CHECK(by_end_.erase(allocation->padded().end) == 1, ACL_ERROR_RT_PARAM_INVALID,
           "{} was just freed by another thread", pointer);
  if (kind == MemoryKind::kDevice) used_bytes_[allocation->device()] -= allocation->padded().size();
}

std::shared_ptr<Allocation> Memory::Find(const void* pointer) const {
  const std::lock_guard lock(mutex_);
  const auto entry = by_end_.upper_bound(AddressOf(pointer));
  if (entry == by_end_.end() || entry->second->padded().begin > AddressOf(pointer)) return nullptr;
  return entry->second;
}

}  // namespace foothill::runtime
