// The steps that are a library's job.
#pragma once

#include "plan/arrays.h"

namespace foothill {

// Takes each matrix of a batch apart, or solves a system with it. Every view is [batch, rows, columns]. The
// work is done in the dtype of the first, or for a 16-bit float in float32.
struct Factorize : Arrays {
  static constexpr const char* kName = "factorize";
  Work work() const;
  bool CanFail() const { return kind == Kind::kCholesky || kind == Kind::kSvd || kind == Kind::kInverse; }
  std::string Details() const;

  // The results. Q, U and V have as many columns as their views do.
  enum class Kind : uint8_t {
    kCholesky,  // L, from the lower triangle. It fails unless that is positive definite.
    kQr,        // R, and perhaps Q.
    kSvd,       // The singular values as one column, and perhaps U and V.
    kInverse,   // It fails for a singular matrix.
    kPivots,    // One column, whose product is the determinant.
    // These two have a second input, B. They give X, where the lower triangle times X is B.
    kSolve,
    kSolveWithUnitDiagonal,
  };

  Kind kind;
};

// The discrete Fourier transform of each row of a real or complex [batch, rows, samples]. The result is
// complex, and may have just the first frequencies.
struct Fft : Arrays {
  static constexpr const char* kName = "fft";
  Work work() const { return {written_bytes(), Amount(views[0].size(), 100)}; }
  bool CanFail() const { return false; }
};

}  // namespace foothill
