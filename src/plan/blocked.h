// The chip's private formats. Each cuts one axis of a tensor into blocks, and pads with zeros.
#pragma once

#include "plan/plan.h"

namespace foothill {

bool IsPrivate(aclFormat format);
// FRACTAL_NZ and its forms with a fixed block.
bool IsFractalNz(aclFormat format);

struct BlockedLayout {
  // Refuses a shape that the format cannot hold. The length of a block comes from `stated`, the shape of the
  // storage, if that says it. Strides and offsets count from the start of the storage.
  static BlockedLayout Of(aclFormat format, DType dtype, const Shape& shape, Ints stated = {});

  int64_t bytes() const { return Size(storage_shape) * view.width(); }

  View view;  // Along `axis`, its stride is that from one block to the next.
  size_t axis;
  int64_t block;
  Shape storage_shape;
};

// `plain` has the layout's shape, and its storage starts at `blocks`.
void AddUnpack(Plan& plan, const BlockedLayout& layout, Place blocks, const View& plain);
void AddPack(Plan& plan, const View& plain, const BlockedLayout& layout, Place blocks);

// A tensor in such a format, for which a plan has been made as if it were dense.
struct BlockedOperand {
  Place origin;  // It has its slot to itself.
  BlockedLayout layout;
  bool is_read;  // Or else written in full.
};

// Converts each on the way in and out, through the workspace. With `multiplies_blocks`, a matmul reads its
// weights where they lie.
void ConvertFormats(Plan& plan, std::span<const BlockedOperand> operands, bool multiplies_blocks);

}  // namespace foothill
