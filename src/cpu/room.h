#pragma once

#include <memory>
#include <new>

#include "cpu/kernels/kernels.h"

namespace foothill::cpu {

// Uninitialized memory for one thread. What it holds is lost when it grows.
class Room {
 public:
  Byte* For(int64_t bytes) {
    if (bytes > size_) data_.reset(new (kAlignment) Byte[bytes]);
    size_ = std::max(size_, bytes);
    return data_.get();
  }

 private:
  static constexpr std::align_val_t kAlignment{kCacheLine};
  struct Delete {
    void operator()(Byte* data) const { operator delete[](data, kAlignment); }
  };

  std::unique_ptr<Byte, Delete> data_;
  int64_t size_ = 0;
};

}  // namespace foothill::cpu
