// The parts of a matmul's operands, and how they become what a kernel can multiply.
#pragma once

#include "backends/cpu/array.h"
#include "backends/cpu/kernels/arithmetic.h"
#include "backends/cpu/scratch.h"
#include "core/integers.h"
#include "core/region.h"

namespace foothill::cpu {

// A part of a matrix.
struct Panel {
  static Panel OfFloats(float* floats, int64_t rows, int64_t columns, int64_t row_stride) {
    constexpr int64_t kWidth = sizeof(float);
    return {reinterpret_cast<Byte*>(floats), DType::kF32, {rows, row_stride * kWidth}, {columns, kWidth}};
  }
  float* floats() const { return reinterpret_cast<float*>(data); }
  // Of one that is not packed.
  Panel Transposed() const { return {data, dtype, columns, rows}; }
  // Along a packed axis, a part starts at an even position.
  Panel Part(Span some_rows, Span some_columns) const {
    const int64_t down = some_rows.begin * rows.stride / (packing == Packing::kDown ? 2 : 1);
    const int64_t across = some_columns.begin * columns.stride / (packing == Packing::kAcross ? 2 : 1);
    return {data + down + across,
            dtype,
            {some_rows.size(), rows.stride},
            {some_columns.size(), columns.stride},
            packing};
  }

  bool runs_down() const {
    if (packing != Packing::kNone) return packing == Packing::kDown;
    return rows.extent > 1 && (columns.extent == 1 || std::abs(rows.stride) < std::abs(columns.stride));
  }
  // As lines that run down or across, if a kernel can use it where it is.
  std::optional<Matrix> InPlace(bool down) const;

  Byte* data;
  DType dtype;
  Axis rows;  // The extents count numbers, and the strides are those of the bytes that hold them.
  Axis columns;
  Packing packing = Packing::kNone;
};

// It holds one panel, which lasts until the next is read.
class PanelReader {
 public:
  // As lines of this type, where they are if they can be. Only floats are rounded.
  Matrix Read(const Panel& panel, DType wanted, bool down, Rounding rounding = Rounding::kExact);
  // The same for a panel that is read many times. Its lines then fall on different sets of the cache.
  Matrix ReadApart(const Panel& panel, DType wanted, Rounding rounding);
  // As rows of floats with room for whole vectors. It is not packed.
  Matrix ReadPadded(const Panel& panel, Rounding rounding) {
    return CopyPadded(panel, DType::kF32, false, rounding);
  }
  // As lines that the caller may change, with a gap of so many elements after each. A vector
  // may be read past the last.
  Byte* Copy(const Panel& panel, DType wanted, bool down, int64_t gap = 0);

 private:
  Matrix CopyPadded(const Panel& panel, DType wanted, bool down, Rounding rounding);

  InlineScratch<12 * kKiB> scratch_;
  Scratch spare_;
};

inline Matrix Lines(const void* data, int64_t stride, bool down) {
  return down ? Matrix{data, 1, stride} : Matrix{data, stride, 1};
}

}  // namespace foothill::cpu
