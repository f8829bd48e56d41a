// The step that is a library's job.
#pragma once

#include <vector>

#include "plan/step.h"

namespace foothill {

// Takes each matrix of a batch apart. Every view is dense and [batch, columns, rows], so that a column is
// contiguous. All are float64, or all complex128 but for the singular values. None is empty.
struct Factorize {
  static constexpr const char* kName = "factorize";
  void ForEachOperand(const OperandVisitor& visit);
  Work work() const;
  bool CanFail() const { return kind != Kind::kQr; }
  std::string Details() const;

  // After the matrices come the factors. Q, U and V have as many columns as their views do.
  enum class Kind : uint8_t {
    kCholesky,  // L, from the lower triangle of a real matrix. It fails unless that is positive definite.
    kQr,        // R, and perhaps Q.
    kSvd,       // The singular values as one column, and perhaps U and V.
  };

  Kind kind;
  std::vector<View> views;
};

}  // namespace foothill
