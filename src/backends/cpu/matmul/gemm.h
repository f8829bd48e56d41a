// A matmul, as our kernels and the module for large ones take it.
#pragma once

#include <cstdint>

namespace foothill::cpu {

// One of its strides, which count elements, is 1. The other is at least the extent of that axis.
struct Matrix {
  const void* data;
  int64_t row_stride;
  int64_t column_stride;
};

// c = a b, in floats unless something else is said.
struct Gemm {
  int64_t rows;
  int64_t columns;
  int64_t depth;
  Matrix a;
  Matrix b;
  float* c;
  int64_t c_row_stride;
  bool adds;  // To what c holds.
};

}  // namespace foothill::cpu
