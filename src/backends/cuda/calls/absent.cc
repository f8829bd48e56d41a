// For a build without CUDA.
#include "backends/cuda/calls.h"

foothill::cuda::calls::Cuda* foothill::cuda::calls::Get() { return nullptr; }
