// Views that have their addresses, for drivers that copy parts of their operands into memory of their own.
#pragma once

#include "core/region.h"
#include "plan/matmul.h"

namespace foothill::cpu {

struct Array {
  static Array At(const View& view, Addresses addresses) { return {addresses[view.origin.slot], view}; }
  static Array Dense(void* data, DType dtype, const Shape& shape) {
    return {static_cast<Byte*>(data), View::Dense({}, dtype, shape)};
  }

  Byte* data() const { return base + view.origin.offset; }
  int64_t extent(size_t axis) const { return view.extent(axis); }
  Array Slice(size_t axis, int64_t begin, int64_t count, int64_t step = 1) const {
    return {base, view.Slice(axis, begin, count, step)};
  }
  Array Part(size_t axis, Span some) const { return Slice(axis, some.begin, some.size()); }
  // One slice, without its axis.
  Array Select(size_t axis, int64_t index) const {
    Array slice = Slice(axis, index, 1);
    slice.view.axes.erase(axis);
    return slice;
  }
  Array Swapped(size_t a, size_t b) const {
    Array swapped = *this;
    std::swap(swapped.view.axes[a], swapped.view.axes[b]);
    return swapped;
  }

  Byte* base;
  View view;  // Its slot means nothing.
};

// `from` broadcasts to `to`, and is converted. They may be empty.
void CopyArray(const Array& from, const Array& to);
void ClearArray(const Array& to);

// As a chip's matrix unit rounds its inputs. The two may be the same.
void RoundFloats(const void* from, float* to, int64_t count, Rounding rounding);

inline bool IsFinerThan(DType dtype, Rounding rounding) {
  return rounding == Rounding::kHf32 ? dtype == DType::kF32
                                     : rounding == Rounding::kFloat16 && dtype != DType::kF16;
}

}  // namespace foothill::cpu
