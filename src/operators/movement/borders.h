// Which elements of an axis a pad reads, for each of its modes.
#pragma once

#include "operators/schema/call.h"

namespace foothill::ops {

// One padded axis.
struct Border {
  int64_t before;
  int64_t extent;
  int64_t after;
  int64_t length;
};

// In the order of the axes, which is the reverse of that of the pairs.
using Borders = FixedVector<Border, kMaxRank>;

Borders BordersOf(const Tensor& self, Ints padding);
Shape PaddedShape(const Tensor& self, const Borders& borders);

using PadMode = Segments (*)(const Border&);
Segments Surround(const Border& b);  // With a constant.
Segments Replicate(const Border& b);
Segments Reflect(const Border& b);
// As in PyTorch, what is cropped does not come round.
Segments Wrap(const Border& b);

// What the replication, reflection and circular pads of the last `axes` axes check first, and what last.
Borders CheckedBorders(const Tensor& self, Ints padding, const Tensor& out, size_t axes);
std::optional<View> CheckedResult(const Tensor& self, const Borders& borders, const Tensor& out, Fit fit);
void RequireReflectable(const Borders& borders);
void RequireWrappable(const Borders& borders);

}  // namespace foothill::ops
