#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <initializer_list>

namespace foothill {

// A vector that never allocates, and neither clears nor copies its unused slots. Shapes and loop nests
// are built several times in each call, and either cost would be most of a small one.
template <class T, size_t kCapacity>
class FixedVector {
 public:
  using value_type = T;

  FixedVector() {}  // NOLINT(modernize-use-equals-default): a defaulted one lets `{}` clear every slot.
  FixedVector(std::initializer_list<T> items) { Assign(items); }
  FixedVector(const FixedVector& other) { Assign(other); }
  FixedVector& operator=(const FixedVector& other) {
    if (this != &other) Assign(other);
    return *this;
  }

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* begin() { return items_.data(); }
  T* end() { return begin() + size_; }
  const T* begin() const { return items_.data(); }
  const T* end() const { return begin() + size_; }
  T& operator[](size_t i) { return items_[i]; }
  const T& operator[](size_t i) const { return items_[i]; }
  T& back() { return items_[size_ - 1]; }
  const T& back() const { return items_[size_ - 1]; }

  void push_back(const T& item) {
    assert(size_ < kCapacity);
    items_[size_++] = item;
  }
  void pop_back() { --size_; }
  void insert(size_t at, T item) {
    assert(size_ < kCapacity);
    for (size_t i = size_++; i > at; --i) items_[i] = items_[i - 1];
    items_[at] = item;
  }
  void erase(size_t at) {
    std::copy(begin() + at + 1, end(), begin() + at);
    --size_;
  }

  friend bool operator==(const FixedVector& a, const FixedVector& b) { return std::ranges::equal(a, b); }

 private:
  template <class Range>
  void Assign(const Range& items) {
    assert(items.size() <= kCapacity);
    size_ = items.size();
    T* next = begin();
    for (const T& item : items) *next++ = item;
  }

  size_t size_ = 0;
  std::array<T, kCapacity> items_;
};

}  // namespace foothill
