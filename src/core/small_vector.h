#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>

namespace foothill {

// A vector whose first kInline items need no allocation. A small call would spend a fifth of its time on
// those.
template <class T, size_t kInline>
class SmallVector {
 public:
  using value_type = T;

  SmallVector() {}  // NOLINT(modernize-use-equals-default): a defaulted one lets `{}` clear the storage.
  SmallVector(const SmallVector& other) {
    reserve(other.size_);
    for (const T& item : other) emplace_back(item);
  }
  SmallVector(SmallVector&& other) noexcept {
    if (other.capacity_ == kInline) {
      for (T& item : other) emplace_back(std::move(item));
    } else {
      items_ = std::exchange(other.items_, other.Inline());
      size_ = std::exchange(other.size_, 0);
      capacity_ = std::exchange(other.capacity_, kInline);
    }
  }
  SmallVector& operator=(const SmallVector&) = delete;
  SmallVector& operator=(SmallVector&& other) noexcept {
    std::destroy_at(this);
    return *std::construct_at(this, std::move(other));
  }
  ~SmallVector() { Release(); }

  size_t size() const { return size_; }
  size_t capacity() const { return capacity_; }
  bool empty() const { return size_ == 0; }
  T* begin() { return items_; }
  T* end() { return items_ + size_; }
  const T* begin() const { return items_; }
  const T* end() const { return items_ + size_; }
  T& operator[](size_t i) { return items_[i]; }
  const T& operator[](size_t i) const { return items_[i]; }
  T& back() { return items_[size_ - 1]; }
  const T& back() const { return items_[size_ - 1]; }

  void assign(std::span<const T> items) {
    reserve(items.size());
    clear();
    std::uninitialized_copy(items.begin(), items.end(), items_);
    size_ = items.size();
  }
  void pop_back() { std::destroy_at(items_ + --size_); }
  void clear() {
    std::destroy(begin(), end());
    size_ = 0;
  }
  void reserve(size_t count) {
    if (count > capacity_) Grow(count);
  }
  // The arguments must not refer to an item.
  template <class... Arguments>
  T& emplace_back(Arguments&&... arguments) {
    if (size_ == capacity_) Grow(2 * size_);
    new (end()) T{std::forward<Arguments>(arguments)...};
    return items_[size_++];
  }
  // It is made in its place, with no copy.
  template <class Make>
  T& EmplaceResultOf(Make make) {
    if (size_ == capacity_) Grow(2 * size_);
    new (end()) T(make());
    return items_[size_++];
  }

 private:
  T* Inline() { return reinterpret_cast<T*>(inline_.data()); }
  [[gnu::noinline]] void Grow(size_t capacity) {
    T* items = std::allocator<T>().allocate(capacity);
    std::uninitialized_move(begin(), end(), items);
    Release();
    items_ = items;
    capacity_ = capacity;
  }
  void Release() {
    std::destroy(begin(), end());
    if (capacity_ > kInline) std::allocator<T>().deallocate(items_, capacity_);
  }

  T* items_ = Inline();
  size_t size_ = 0;
  size_t capacity_ = kInline;
  alignas(T) std::array<std::byte, kInline * sizeof(T)> inline_;  // NOLINT(bugprone-sizeof-expression)
};

}  // namespace foothill
