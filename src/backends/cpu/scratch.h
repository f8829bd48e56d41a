#pragma once

#include <array>
#include <memory>
#include <new>

#include "backends/cpu/kernels/kernels.h"
#include "core/integers.h"

namespace foothill::cpu {

// Uninitialized memory for one thread. What it holds is lost when it grows. Up to kInlineBytes lie in the
// object itself, for work so short that an allocation would show.
template <int64_t kInlineBytes>
class InlineScratch {
 public:
  InlineScratch() {}  // NOLINT(modernize-use-equals-default): as for SmallVector.

  Byte* Reserve(int64_t bytes) {
    if (kInlineBytes > 0 && bytes <= kInlineBytes) return inline_.data();
    if (bytes > size_) data_.reset(new (kAlignment) Byte[bytes]);
    size_ = std::max(size_, bytes);
    return data_.get();
  }
  float* Floats(int64_t count) {
    return reinterpret_cast<float*>(Reserve(CheckedMul(count, sizeof(float), "a step's memory")));
  }

 private:
  static constexpr std::align_val_t kAlignment{kCacheLine};
  struct Delete {
    void operator()(Byte* data) const { operator delete[](data, kAlignment); }
  };

  alignas(kCacheLine) std::array<Byte, kInlineBytes> inline_;
  std::unique_ptr<Byte, Delete> data_;
  int64_t size_ = 0;
};

using Scratch = InlineScratch<0>;

}  // namespace foothill::cpu
