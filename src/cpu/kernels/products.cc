// Products of a few rows with a matrix.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/kernels/products.cc"
#include <hwy/foreach_target.h>

#include "cpu/kernels/arithmetic.h"
#include "cpu/kernels/dispatch.h"
#include "cpu/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

using Floats = hn::ScalableTag<float>;
constexpr int64_t kLanes = kVector / sizeof(float);

// For kColumns dense columns of b: a dot product with each.
template <int64_t kColumns>
void AddDots(const float* a, const float* b, int64_t b_stride, int64_t depth, float* c) {
  const Floats d;
  Vectors<hn::Vec<Floats>, kColumns> sums;
  for (auto& sum : sums) sum = hn::Zero(d);
  int64_t k = 0;
  for (; k + kLanes <= depth; k += kLanes) {
    const auto some = hn::LoadU(d, a + k);
    for (int64_t j = 0; j < kColumns; ++j)
      sums[j] = hn::MulAdd(some, hn::LoadU(d, b + j * b_stride + k), sums[j]);
  }
  for (int64_t j = 0; j < kColumns; ++j) {
    float sum = hn::GetLane(hn::SumOfLanes(d, sums[j]));
    for (int64_t rest = k; rest < depth; ++rest) sum += a[rest] * b[j * b_stride + rest];
    c[j] += sum;
  }
}

// For kDepth dense rows of b: each times an element of a.
template <int64_t kDepth>
void AddMultiples(const float* a, const float* b, int64_t b_stride, int64_t columns, float* __restrict c) {
  for (int64_t j = 0; j < columns; ++j) {
    float sum = 0;
    for (int64_t k = 0; k < kDepth; ++k) sum += a[k] * b[k * b_stride + j];
    c[j] += sum;
  }
}

void MultiplyThin(const Product& product) {
  constexpr int64_t kAtOnce = 8;
  const auto [rows, columns, depth, left, right, c, c_stride, adds] = product;
  const auto* a = static_cast<const float*>(left.data);
  const auto* b = static_cast<const float*>(right.data);
  for (int64_t i = 0; i < rows && !adds; ++i) std::fill_n(c + i * c_stride, columns, 0.0F);

  const bool has_dense_columns = right.row_stride == 1;
  const int64_t lines = has_dense_columns ? columns : depth;
  const int64_t b_stride = has_dense_columns ? right.column_stride : right.row_stride;
  for (int64_t line = 0; line < lines;) {
    const bool is_whole = line + kAtOnce <= lines;
    for (int64_t i = 0; i < rows; ++i) {
      const float* row = a + i * left.row_stride;
      if (has_dense_columns) {
        (is_whole ? AddDots<kAtOnce> : AddDots<1>)(row, b + line * b_stride, b_stride, depth,
                                                   c + i * c_stride + line);
      } else {
        (is_whole ? AddMultiples<kAtOnce> : AddMultiples<1>)(row + line, b + line * b_stride, b_stride,
                                                             columns, c + i * c_stride);
      }
    }
    line += is_whole ? kAtOnce : 1;
  }
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(MultiplyThin);

void MultiplyThin(const Product& product) { FH_DISPATCH(MultiplyThin)(product); }

}  // namespace foothill::cpu
#endif
