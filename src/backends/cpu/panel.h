// The parts of a matmul's operands, and how they become what a kernel can multiply.
#pragma once

#include "backends/cpu/kernels/arithmetic.h"
#include "backends/cpu/scratch.h"
#include "core/integers.h"
#include "core/region.h"

namespace foothill::cpu {

using Rounding = Matmul::Precision::Inputs;

// A part of a matrix.
struct Panel {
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
  // Whether rounding would change it.
  bool IsFinerThan(Rounding rounding) const {
    return rounding == Rounding::kHf32 ? dtype == DType::kF32
                                       : rounding == Rounding::kFloat16 && dtype != DType::kF16;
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
  // As adjacent lines, which the caller may change.
  Byte* Copy(const Panel& panel, DType wanted, bool down);

 private:
  void Round(Byte* floats, int64_t count, Rounding rounding);

  InlineScratch<12 * kKiB> scratch_;
  Scratch spare_;
};

inline Matrix Lines(const void* data, int64_t stride, bool down) {
  return down ? Matrix{data, 1, stride} : Matrix{data, stride, 1};
}

}  // namespace foothill::cpu
