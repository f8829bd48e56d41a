// All that the library shares with its module for large products.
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
struct Product {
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

// On the calling thread alone. With `of_bfloat16`, that is what a and b are. False if it cannot be done.
extern "C" bool foothillMultiply(const foothill::cpu::Product& product, bool of_bfloat16);
