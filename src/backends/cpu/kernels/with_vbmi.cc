// Compiles kernels for every target, and with no fused multiply-add. Highway's headers take seconds to parse,
// so all kernels share three units: this, without_vbmi.cc and elementwise.cc.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backends/cpu/kernels/with_vbmi.cc"
#include <hwy/foreach_target.h>

#include "backends/cpu/kernels/indices-inl.h"
#include "backends/cpu/kernels/rows-inl.h"
#include "backends/cpu/kernels/shuffle-inl.h"
#include "backends/cpu/kernels/transpose-inl.h"
