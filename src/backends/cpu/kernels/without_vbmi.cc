// Compiles the kernels that have no use for the byte permute of VBMI. Their code for plain AVX-512 serves
// there too.
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (~FOOTHILL_TARGETS | HWY_AVX3_DL)

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backends/cpu/kernels/without_vbmi.cc"
#include <hwy/foreach_target.h>

#include "backends/cpu/kernels/borders-inl.h"
#include "backends/cpu/kernels/gather-inl.h"
#include "backends/cpu/kernels/gemm-inl.h"
#include "backends/cpu/kernels/halves-inl.h"
#include "backends/cpu/kernels/matmul-inl.h"
#include "backends/cpu/kernels/quantized-inl.h"
#include "backends/cpu/kernels/reductions-inl.h"
#include "backends/cpu/kernels/runs-inl.h"
#include "backends/cpu/kernels/softmax-inl.h"
#include "backends/cpu/kernels/tile-inl.h"
