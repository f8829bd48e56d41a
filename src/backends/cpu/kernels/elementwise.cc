// Compiles the plain loops that the compiler vectorizes. Each says on which targets it is worth that.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backends/cpu/kernels/elementwise.cc"
#include <hwy/foreach_target.h>

#include "backends/cpu/kernels/convert-inl.h"
#include "backends/cpu/kernels/primitives-inl.h"
