// The singular values of an upper bidiagonal matrix, by the implicit QR steps of Golub and Kahan. Eigen has
// two methods of its own, but one takes minutes on a large matrix, and in release 3.4.0 the other gives wrong
// values for some sparse ones.
#pragma once

#include <numeric>
#include <utility>
#include <vector>

#include "backends/cpu/eigen/rotated.h"
#include "core/error.h"

namespace foothill::cpu {

class BidiagonalSvd {
 public:
  // No element may be so large that its fourth power overflows.
  BidiagonalSvd(std::vector<double> diagonal, std::vector<double> above, bool has_vectors)
      : d_(std::move(diagonal)),
        e_(std::move(above)),
        left_(has_vectors ? std::ssize(d_) : 0, std::ssize(d_)),
        right_(left_) {
    const int64_t size = std::ssize(d_);
    double greatest = 0;
    for (int64_t i = 0; i < size; ++i)
      greatest = std::max(greatest, std::abs(d_[i]) + (i > 0 ? std::abs(e_[i - 1]) : 0));
    const auto is_negligible = [greatest](double x) {
      return std::abs(x) <= greatest * std::numeric_limits<double>::epsilon();
    };
    // Each value takes about two steps.
    for (int64_t last = size - 1, steps = 0; last > 0; ++steps) {
      FH_CHECK(steps < 100 * size, ACL_ERROR_RT_VECTOR_CORE_EXCEPTION, "the singular values do not converge");
      int64_t first = last;
      while (first > 0 && !is_negligible(e_[first - 1]) && !is_negligible(d_[first - 1])) --first;
      if (first > 0 && !is_negligible(e_[first - 1])) {
        ClearRow(first - 1, last);
      } else if (first < last) {
        Step(first, last);
      } else {
        --last;
      }
    }
  }

  // From the greatest.
  Eigen::MatrixXd values() const {
    Eigen::MatrixXd sorted(d_.size(), 1);
    std::ranges::transform(Order(), sorted.data(), [this](int64_t i) { return std::abs(d_[i]); });
    return sorted;
  }
  Eigen::MatrixXd left() { return left_.Take(Order()); }
  Eigen::MatrixXd right() {
    const std::vector<int64_t> order = Order();
    Eigen::MatrixXd vectors = right_.Take(order);
    for (int64_t i = 0; i < vectors.cols(); ++i) vectors.col(i) *= d_[order[i]] < 0 ? -1.0 : 1.0;
    return vectors;
  }

 private:
  // It rotates (a, b) onto (length, 0).
  struct Rotation {
    Rotation(double a, double b) : length(std::sqrt(a * a + b * b)) {
      if (length < 1e-100) length = std::hypot(a, b);
      if (length > 0) std::tie(cosine, sine) = std::pair(a / length, b / length);
    }
    void Rotate(double& a, double& b) const {
      std::tie(a, b) = std::pair(cosine * a + sine * b, cosine * b - sine * a);
    }
    void Rotate(Rotated& vectors, int64_t a, int64_t b) const { vectors.Rotate({a, b, cosine, sine}); }

    double length;
    double cosine = 1;
    double sine = 0;
  };

  // A row with 0 on the diagonal gives its other element to the rows below, which splits the matrix.
  void ClearRow(int64_t row, int64_t last) {
    double bulge = std::exchange(e_[row], 0);
    for (int64_t i = row + 1; i <= last; ++i) {
      const Rotation rotation(d_[i], std::exchange(bulge, 0));
      d_[i] = rotation.length;
      if (i < last) rotation.Rotate(e_[i], bulge);
      rotation.Rotate(left_, i, row);
    }
  }

  // The eigenvalue of the last corner of the matrix's square that is nearer to its last element.
  double Shift(int64_t first, int64_t last) const {
    const double top = d_[last - 1] * d_[last - 1] + (last - 1 > first ? e_[last - 2] * e_[last - 2] : 0);
    const double bottom = d_[last] * d_[last] + e_[last - 1] * e_[last - 1];
    const double side = d_[last - 1] * e_[last - 1];
    const double half = (top - bottom) / 2;
    return bottom - side * side / (half + std::copysign(Rotation(half, side).length, half));
  }

  // The first rotation makes a bulge, and the others chase it down the diagonal and out.
  void Step(int64_t first, int64_t last) {
    double bulge = d_[first] * e_[first];
    for (int64_t i = first; i < last; ++i) {
      const Rotation columns(i == first ? d_[i] * d_[i] - Shift(first, last) : e_[i - 1],
                             std::exchange(bulge, 0));
      if (i > first) e_[i - 1] = columns.length;
      columns.Rotate(d_[i], e_[i]);
      columns.Rotate(bulge, d_[i + 1]);
      columns.Rotate(right_, i, i + 1);
      const Rotation rows(d_[i], std::exchange(bulge, 0));
      d_[i] = rows.length;
      rows.Rotate(e_[i], d_[i + 1]);
      if (i + 1 < last) rows.Rotate(bulge, e_[i + 1]);
      rows.Rotate(left_, i, i + 1);
    }
  }

  std::vector<int64_t> Order() const {
    std::vector<int64_t> order(d_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [this](int64_t i) { return -std::abs(d_[i]); });
    return order;
  }

  std::vector<double> d_;  // The diagonal.
  std::vector<double> e_;  // The one above it.
  Rotated left_;
  Rotated right_;
};

}  // namespace foothill::cpu
