// The only unit that includes Eigen. Each decomposition takes long to compile for each type, so there are
// only two types.
#define EIGEN_DONT_PARALLELIZE
#define EIGEN_MPL2_ONLY
#include <Eigen/Cholesky>
#include <Eigen/QR>
#include <Eigen/SVD>

#include "backends/cpu/eigen/bidiagonal.h"
#include "backends/cpu/parallel.h"
#include "backends/cpu/steps.h"
#include "core/error.h"

namespace foothill::cpu {
namespace {

template <class T>
using Matrix = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic>;
template <class T>
using Vector = Eigen::Matrix<T, Eigen::Dynamic, 1>;

// One matrix of the batch, and its factors.
struct Problem {
  size_t factors() const { return step.views.size() - 1; }
  int64_t columns(size_t i) const { return step.views[i].extent(1); }
  int64_t rows(size_t i) const { return step.views[i].extent(2); }
  Byte* data(size_t i) const {
    return Resolve(addresses, step.views[i].origin) + number * columns(i) * rows(i) * step.views[i].width();
  }

  // By copies, since a caller's workspace need not be aligned.
  template <class T>
  Matrix<T> Read() const {
    Matrix<T> matrix(rows(0), columns(0));
    std::memcpy(static_cast<void*>(matrix.data()), data(0), matrix.size() * sizeof(T));
    return matrix;
  }
  template <class T>
  void Write(size_t i, const Matrix<T>& factor) const {
    std::memcpy(data(i), factor.data(), columns(i) * rows(i) * sizeof(T));
  }

  const Factorize& step;
  Addresses addresses;
  int64_t number;
};

void Cholesky(const Problem& problem) {
  const Eigen::LLT<Matrix<double>> factors(problem.Read<double>());
  const Matrix<double> lower = factors.matrixL();
  FH_CHECK(factors.info() == Eigen::Success && !lower.hasNaN(), ACL_ERROR_RT_VECTOR_CORE_EXCEPTION,
           "matrix {} is not positive definite", problem.number);
  problem.Write(1, lower);
}

// Brings the greatest element near 1, so that no square overflows or vanishes. Gives what it has divided by.
template <class T>
double Normalize(Matrix<T>& matrix) {
  const double greatest = matrix.cwiseAbs().maxCoeff();
  const double scale = std::isnormal(greatest) ? std::ldexp(1, std::ilogb(greatest)) : 1;
  matrix *= 1 / scale;
  return scale;
}

// Householder reflections, times a matrix that has `corner` at its top left and is the identity elsewhere.
// Their vectors start `shift` below the diagonal. Eigen's own sequences for Q, U and V are of three types,
// and each would take as long to compile as a decomposition.
template <class T>
Matrix<T> Reflected(const Matrix<T>& vectors, const Vector<T>& coefficients, int64_t shift,
                    const Matrix<double>& corner, int64_t columns) {
  Eigen::HouseholderSequence<Matrix<T>, Vector<T>> reflections(vectors, coefficients);
  reflections.setLength(coefficients.size()).setShift(shift);
  Matrix<T> product = Matrix<T>::Identity(reflections.rows(), columns);
  product.topLeftCorner(corner.rows(), corner.cols()) = corner.cast<T>();
  // Columns are independent. The parts depend only on the shape, so neither does the result depend on the
  // threads.
  constexpr int64_t kPart = 256;
  ParallelFor(CeilDiv(columns, kPart), Amount(product.size(), columns), [&](Span some) {
    for (int64_t first = some.begin * kPart; first < some.end * kPart; first += kPart) {
      Matrix<T> part = product.middleCols(first, std::min(kPart, columns - first));
      reflections.applyThisOnTheLeft(part);
      product.middleCols(first, part.cols()) = part;
    }
  });
  return product;
}

template <class T>
void Qr(const Problem& problem) {
  Matrix<T> matrix = problem.Read<T>();
  const double scale = Normalize(matrix);
  const Eigen::HouseholderQR<Matrix<T>> factors(matrix);
  matrix = factors.matrixQR().topRows(problem.rows(1)).template triangularView<Eigen::Upper>();
  problem.Write(1, matrix *= scale);
  if (problem.factors() == 1) return;
  problem.Write(2,
                Reflected<T>(factors.matrixQR(), factors.hCoeffs().conjugate(), 0, {}, problem.columns(2)));
}

template <class T>
void Svd(const Problem& problem) {
  Matrix<T> tall = problem.Read<T>();
  if (!tall.allFinite()) {
    // All bits set are a NaN.
    for (size_t i = 1; i <= problem.factors(); ++i)
      std::memset(problem.data(i), 0xff,
                  problem.columns(i) * problem.rows(i) * problem.step.views[i].width());
    return;
  }
  const bool is_wide = tall.cols() > tall.rows();
  if (is_wide) tall = Matrix<T>(tall.adjoint());
  const double scale = Normalize(tall);
  Eigen::internal::UpperBidiagonalization<Matrix<T>> reduced(tall);
  auto band = reduced.bidiagonal();
  std::vector<double> diagonal;
  std::vector<double> above;
  for (int64_t i = 0; i < tall.cols(); ++i) {
    diagonal.push_back(band.template diagonal<0>()[i]);
    if (i > 0) above.push_back(band.template diagonal<1>()[i - 1]);
  }
  BidiagonalSvd svd(diagonal, above, problem.factors() > 1);
  problem.Write(1, Matrix<double>(svd.values() * scale));
  if (problem.factors() == 1) return;
  const size_t left = is_wide ? 3 : 2;
  // The vectors of U are below the diagonal, and those of V above the band. The band holds the coefficients.
  const Matrix<T>& packed = reduced.householder();
  problem.Write(left,
                Reflected<T>(packed, packed.diagonal().conjugate(), 0, svd.left(), problem.columns(left)));
  problem.Write(is_wide ? 2 : 3, Reflected<T>(packed.topRows(tall.cols()).adjoint(),
                                              packed.template diagonal<1>(), 1, svd.right(), tall.cols()));
}

template <class T>
constexpr std::array kSolvers = {Cholesky, Qr<T>, Svd<T>};

}  // namespace

const char* RunStep(const Factorize& factorize, Addresses addresses, Stores /*stores*/) {
  const auto& solvers =
      factorize.views[0].dtype == DType::kF64 ? kSolvers<double> : kSolvers<std::complex<double>>;
  ParallelFor(factorize.views[0].extent(0), factorize.work().cost, [&](Span some) {
    for (int64_t i = some.begin; i < some.end; ++i)
      solvers[static_cast<size_t>(factorize.kind)]({factorize, addresses, i});
  });
  return "eigen";
}

}  // namespace foothill::cpu
