#pragma once

#include <algorithm>

#include "support/tensor.h"

namespace foothill::test {

// The positions that Python's begin:end:step picks on an axis, found by trying each of them.
inline Dims Picked(int64_t extent, int64_t begin, int64_t end, int64_t step) {
  const int64_t first = std::max<int64_t>(begin < 0 ? begin + extent : begin, 0);
  Dims positions;
  for (int64_t i = first; i < std::min(extent, end < 0 ? end + extent : end); ++i) {
    if ((i - first) % step == 0) positions.push_back(i);
  }
  return positions;
}

}  // namespace foothill::test
