// Which back end the devices are. The runtime's rules are the same on both.
#pragma once

#include "core/settings.h"

namespace foothill::runtime {

inline bool OnGpu() {
  static const bool on_gpu = GetSettings().backend == Backend::kCuda;
  return on_gpu;
}

}  // namespace foothill::runtime
