#pragma once

#include <Eigen/Core>
#include <vector>

#include "backends/cpu/kernels/arithmetic.h"
#include "backends/cpu/parallel.h"
#include "core/integers.h"

namespace foothill::cpu {

// An identity matrix, times many plane rotations. Rows are independent, so it is kept in strips of a few
// rows, and each strip takes a batch of rotations while it is in cache.
class Rotated {
 public:
  Rotated(int64_t rows, int64_t columns)
      : rows_(rows), columns_(columns), strips_(CeilDiv(rows, kStrip) * columns) {
    for (int64_t i = 0; i < rows; ++i) At(i, i) = 1;
  }

  void Rotate(const PlaneRotation& rotation) {
    constexpr size_t kBatch = 1 << 16;
    if (rows_ > 0) pending_.push_back(rotation);
    if (pending_.size() == kBatch) Flush();
  }

  // With the columns in this order.
  Eigen::MatrixXd Take(const std::vector<int64_t>& order) {
    Flush();
    Eigen::MatrixXd matrix(rows_, columns_);
    for (int64_t column = 0; column < columns_; ++column) {
      for (int64_t row = 0; row < rows_; ++row) matrix(row, column) = At(row, order[column]);
    }
    return matrix;
  }

 private:
  static constexpr int64_t kStrip = ShortColumn::kRows;

  double& At(int64_t row, int64_t column) {
    return strips_[row / kStrip * columns_ + column].rows[row % kStrip];
  }

  void Flush() {
    if (pending_.empty()) return;
    ParallelFor(CeilDiv(rows_, kStrip), rows_ * std::ssize(pending_) * 8, [&](Span some) {
      for (int64_t strip = some.begin; strip < some.end; ++strip)
        RotateColumns(&strips_[strip * columns_], pending_);
    });
    pending_.clear();
  }

  int64_t rows_;
  int64_t columns_;
  std::vector<ShortColumn> strips_;
  std::vector<PlaneRotation> pending_;
};

}  // namespace foothill::cpu
