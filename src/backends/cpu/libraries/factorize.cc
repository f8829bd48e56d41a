#include <dlfcn.h>
#include <pthread.h>

#include <cmath>
#include <mutex>

#include "backends/cpu/array.h"
#include "backends/cpu/kernels/arithmetic.h"
#include "backends/cpu/libraries/lapack_module.h"
#include "backends/cpu/scratch.h"
#include "backends/cpu/steps.h"

namespace foothill::cpu {
namespace {

// Two threads in OpenBLAS can be given the same buffer. A fork waits for it too.
std::mutex lapack_mutex;

const Lapack& LapackFor(DType dtype) {
  static const auto find = [] {
    void* module = dlopen("libfoothill_lapack.so", RTLD_LAZY | RTLD_LOCAL);
    FH_CHECK(module != nullptr, Lacking(ACL_ERROR_RT_INTERNAL_ERROR),
             "LAPACK, unless it is built with OpenBLAS: {}", dlerror());
    const auto unlock = [] { lapack_mutex.unlock(); };
    pthread_atfork([] { lapack_mutex.lock(); }, unlock, unlock);
    return reinterpret_cast<decltype(&foothillFindLapack)>(dlsym(module, "foothillFindLapack"));
  }();
  return *find(dtype == DType::kF32 ? 's' : dtype == DType::kF64 ? 'd' : dtype == DType::kC64 ? 'c' : 'z');
}

// Takes one matrix after another, in column-major copies.
class Factorizer {
 public:
  Factorizer(const Factorize& step, Addresses addresses) : step_(step), addresses_(addresses) {}

  void Run(int64_t number) {
    number_ = number;
    const Array a = Read(0);
    const std::lock_guard lock(lapack_mutex);
    if (step_.kind == Factorize::Kind::kCholesky) return Cholesky(a);
    if (step_.kind == Factorize::Kind::kQr) return Qr(a);
    if (step_.kind == Factorize::Kind::kSvd) return Svd(a);
    if (step_.kind == Factorize::Kind::kInverse || step_.kind == Factorize::Kind::kPivots) return Lu(a);
    const Array b = Read(1);
    lapack_.solve_lower(Rows(b), Columns(b), a.base, b.base,
                        step_.kind == Factorize::Kind::kSolveWithUnitDiagonal);
    CopyArray(b, Given(2));
  }

 private:
  static int Rows(const Array& matrix) { return static_cast<int>(matrix.extent(0)); }
  static int Columns(const Array& matrix) { return static_cast<int>(matrix.extent(1)); }
  Array Given(size_t view) const { return Array::At(step_.views[view], addresses_).Select(0, number_); }

  Array Matrix(size_t buffer, DType dtype, int64_t rows, int64_t columns) {
    Byte* data = buffers_[buffer].Reserve(rows * (columns + 1) * Width(dtype) + kCacheLine);
    return Array::Dense(data, dtype, {columns, rows}).Swapped(0, 1);
  }
  Array Like(size_t view) {
    return Matrix(view, dtype_, step_.views[view].extent(1), step_.views[view].extent(2));
  }
  Array Read(size_t view) {
    Array copy = Like(view);
    CopyArray(Given(view), copy);
    return copy;
  }

  // Calls visit with the real numbers that a copy is made of.
  template <class Visit>
  auto WithReals(const Array& matrix, Visit visit) const {
    const size_t bytes = matrix.view.size() * matrix.view.width();
    if (real_ == DType::kF32)
      return visit(std::span(reinterpret_cast<float*>(matrix.base), bytes / sizeof(float)));
    return visit(std::span(reinterpret_cast<double*>(matrix.base), bytes / sizeof(double)));
  }
  bool IsFinite(const Array& matrix) const {
    return WithReals(matrix, [](auto reals) {
      return std::ranges::all_of(reals, [](auto x) { return std::isfinite(x); });
    });
  }

  // Those rows of each column that `rows_of` names.
  template <class RowsOf>
  static void Clear(const Array& matrix, RowsOf rows_of) {
    const int64_t width = matrix.view.width();
    for (int64_t j = 0; j < matrix.extent(1); ++j) {
      const Span rows = rows_of(j);
      if (rows.size() > 0)
        std::memset(matrix.base + (j * matrix.extent(0) + rows.begin) * width, 0, rows.size() * width);
    }
  }

  void Cholesky(const Array& a) const {
    const int info = lapack_.cholesky(Rows(a), a.base);
    Clear(a, [](int64_t column) { return Span{0, column}; });
    // Any NaN reaches the last element.
    const bool has_nan =
        WithReals(a, [&](auto reals) { return std::isnan(reals[reals.size() - (dtype_ == real_ ? 1 : 2)]); });
    FH_CHECK(info == 0 && !has_nan, ACL_ERROR_RT_VECTOR_CORE_EXCEPTION, "matrix {} is not positive definite",
             number_);
    CopyArray(a, Given(1));
  }

  void Lu(const Array& a) {
    const bool inverts = step_.kind == Factorize::Kind::kInverse;
    const Array result = Like(1);
    const Array pivots = inverts ? Matrix(2, dtype_, Rows(a), 1) : result;
    const int info = lapack_.invert(Rows(a), a.base, pivots.base, inverts ? result.base : nullptr);
    FH_CHECK(info == 0 || !inverts, ACL_ERROR_RT_VECTOR_CORE_EXCEPTION, "matrix {} is singular", number_);
    CopyArray(result, Given(1));
  }

  void Qr(const Array& a) {
    const Array q = step_.Has(2) ? Like(2) : Matrix(2, dtype_, 0, 0);
    lapack_.qr(Rows(a), Columns(a), a.base, q.base, Columns(q));
    const Array r = Given(1);
    Clear(a, [&](int64_t column) { return Span{column + 1, r.extent(0)}; });
    CopyArray(a.Slice(0, 0, r.extent(0)), r);
    if (step_.Has(2)) CopyArray(q, Given(2));
  }

  void Svd(const Array& a) {
    if (!IsFinite(a)) {
      std::array<double, 2> nan = {NAN, NAN};
      for (size_t i = 1; step_.Has(i); ++i) CopyArray(Array::Dense(nan.data(), DType::kC128, {}), Given(i));
      return;
    }
    const bool has_vectors = step_.Has(2);
    const Array values = Matrix(1, real_, step_.views[1].extent(1), 1);
    const Array u = has_vectors ? Like(2) : values;
    const Array v = has_vectors ? Matrix(3, dtype_, step_.views[3].extent(2), Columns(a)) : values;
    const char job = !has_vectors ? 'N' : Columns(u) == Rows(a) && Rows(v) == Columns(a) ? 'A' : 'S';
    FH_CHECK(lapack_.svd(job, Rows(a), Columns(a), a.base, values.base, u.base, v.base) == 0,
             ACL_ERROR_RT_VECTOR_CORE_EXCEPTION, "the SVD of matrix {} did not converge", number_);
    CopyArray(values, Given(1));
    if (!has_vectors) return;
    WithReals(v, [&](auto reals) {
      for (size_t i = 1; dtype_ != real_ && i < reals.size(); i += 2) reals[i] = -reals[i];
    });
    CopyArray(u, Given(2));
    CopyArray(v.Swapped(0, 1), Given(3));
  }

  const Factorize& step_;
  const Addresses addresses_;
  const DType dtype_ = step_.views[0].width() == 2 ? DType::kF32 : step_.views[0].dtype;
  const DType real_ = dtype_ == DType::kF32 || dtype_ == DType::kC64 ? DType::kF32 : DType::kF64;
  const Lapack& lapack_ = LapackFor(dtype_);
  std::array<Scratch, 4> buffers_;
  int64_t number_ = 0;
};

}  // namespace

const char* RunStep(const Factorize& step, Addresses addresses, Stores /*stores*/) {
  Factorizer factorizer(step, addresses);
  for (int64_t i = 0; i < step.views[0].extent(0); ++i) factorizer.Run(i);
  return "LAPACK";
}

}  // namespace foothill::cpu
