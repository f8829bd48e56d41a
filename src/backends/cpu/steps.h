// One driver for each kind of step. A driver picks a kernel, and cuts the output into tiles for the threads.
// It returns the kernel's name.
#pragma once

#include "backends/cpu/stores.h"

namespace foothill::cpu {

const char* RunStep(const Move& move, Addresses addresses, Stores stores);
const char* RunStep(const Cast& cast, Addresses addresses, Stores stores);
const char* RunStep(const Pad& pad, Addresses addresses, Stores stores);
const char* RunStep(const Join& join, Addresses addresses, Stores stores);
const char* RunStep(const Runs& runs, Addresses addresses, Stores stores);
const char* RunStep(const Gather& gather, Addresses addresses, Stores stores);
const char* RunStep(const Map& map, Addresses addresses, Stores stores);
const char* RunStep(const Reduce& reduce, Addresses addresses, Stores stores);
const char* RunStep(const Scan& scan, Addresses addresses, Stores stores);
const char* RunStep(const Scatter& scatter, Addresses addresses, Stores stores);
const char* RunStep(const Sort& sort, Addresses addresses, Stores stores);
const char* RunStep(const Lexsort& sort, Addresses addresses, Stores stores);
const char* RunStep(const Compress& step, Addresses addresses, Stores stores);
const char* RunStep(const Matmul& matmul, Addresses addresses, Stores stores);
const char* RunStep(const Convolution& step, Addresses addresses, Stores stores);
const char* RunStep(const Attention& step, Addresses addresses, Stores stores);
const char* RunStep(const Factorize& step, Addresses addresses, Stores stores);
const char* RunStep(const Fft& step, Addresses addresses, Stores stores);

}  // namespace foothill::cpu
