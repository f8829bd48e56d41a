// libfoothill_lapack.so: OpenBLAS, with no threads of its own. It is linked in and hidden, so that neither it
// nor a client's BLAS can bind to the other's symbols.
#include "backends/cpu/libraries/lapack_module.h"

#include <algorithm>
#include <complex>
#include <memory>
#include <vector>

// Every argument is a pointer, and the length of each text comes last.
extern "C" {
using Any = const void*;
using Potrf = void(Any, Any, Any, Any, Any, size_t);
using Geqrf = void(Any, Any, Any, Any, Any, Any, Any, Any);
using Orgqr = void(Any, Any, Any, Any, Any, Any, Any, Any, Any);
using Trsm = void(Any, Any, Any, Any, Any, Any, Any, Any, Any, Any, Any, size_t, size_t, size_t, size_t);
using RealGesdd = void(Any, Any, Any, Any, Any, Any, Any, Any, Any, Any, Any, Any, Any, Any, size_t);
using ComplexGesdd = void(Any, Any, Any, Any, Any, Any, Any, Any, Any, Any, Any, Any, Any, Any, Any, size_t);
using Getrf = void(Any, Any, Any, Any, Any, Any);
using Getrs = void(Any, Any, Any, Any, Any, Any, Any, Any, Any, size_t);
Getrf sgetrf_, dgetrf_, cgetrf_, zgetrf_;
Getrs sgetrs_, dgetrs_, cgetrs_, zgetrs_;
Potrf spotrf_, dpotrf_, cpotrf_, zpotrf_;
Geqrf sgeqrf_, dgeqrf_, cgeqrf_, zgeqrf_;
Orgqr sorgqr_, dorgqr_, cungqr_, zungqr_;
Trsm strsm_, dtrsm_, ctrsm_, ztrsm_;
RealGesdd sgesdd_, dgesdd_;
ComplexGesdd cgesdd_, zgesdd_;
}

namespace foothill::cpu {
namespace {

template <class T, Potrf* kPotrf, Geqrf* kGeqrf, Orgqr* kOrgqr, Trsm* kTrsm, auto kGesdd, Getrf* kGetrf,
          Getrs* kGetrs>
struct Routines {
  using Real = decltype(std::abs(T()));

  // Not cleared, since most of what LAPACK asks for goes unused.
  template <class Item>
  static auto Buffer(int64_t count) {
    return std::make_unique_for_overwrite<char[]>(count * sizeof(Item));  // NOLINT(modernize-avoid-c-arrays)
  }

  // Asks a routine how much it wants to work in, and then runs it. A float may have rounded that down.
  template <class Run>
  static void WithWork(int64_t longest_line, Run run) {
    T wanted{};
    int size = -1;
    run(&wanted, &size);
    size = static_cast<int>(std::real(wanted) * 1.001) + 1;
    run(Buffer<T>(size + longest_line).get(), &size);
  }

  static int Cholesky(int size, void* a) {
    int info = 0;
    kPotrf("L", &size, a, &size, &info, 1);
    return info;
  }

  static int Qr(int rows, int columns, void* a, void* q, int q_columns) {
    int info = 0;
    const int least = std::min(rows, columns);
    const auto factors = Buffer<T>(least);
    WithWork(rows, [&](void* work, int* size) {
      kGeqrf(&rows, &columns, a, &rows, factors.get(), work, size, &info);
    });
    if (q_columns == 0) return info;
    std::copy_n(static_cast<const T*>(a), int64_t{rows} * least, static_cast<T*>(q));
    WithWork(rows, [&](void* work, int* size) {
      kOrgqr(&rows, &q_columns, &least, q, &rows, factors.get(), work, size, &info);
    });
    return info;
  }

  static int Svd(char job, int rows, int columns, void* a, void* values, void* u, void* v) {
    int info = 0;
    const int64_t least = std::min(rows, columns);
    const int64_t most = std::max(rows, columns);
    const int v_rows = job == 'A' ? columns : static_cast<int>(least);
    const auto integers = Buffer<int>(8 * least);
    WithWork(most, [&](void* work, int* size) {
      if constexpr (std::same_as<T, Real>) {
        kGesdd(&job, &rows, &columns, a, &rows, values, u, &rows, v, &v_rows, work, size, integers.get(),
               &info, 1);
      } else {
        const auto reals = Buffer<Real>(least * (job == 'N' ? 7 : 5 * least + 2 * most + 7));
        kGesdd(&job, &rows, &columns, a, &rows, values, u, &rows, v, &v_rows, work, size, reals.get(),
               integers.get(), &info, 1);
      }
    });
    return info;
  }

  static int SolveLower(int size, int columns, const void* a, void* b, bool has_unit_diagonal) {
    const T one = 1;
    kTrsm("L", "L", "N", has_unit_diagonal ? "U" : "N", &size, &columns, &one, a, &size, b, &size, 1, 1, 1,
          1);
    return 0;
  }

  static int Invert(int size, void* a, void* pivots, void* inverse) {
    int info = 0;
    std::vector<int> swaps(size);
    kGetrf(&size, &size, a, &size, swaps.data(), &info);
    T* const diagonal = static_cast<T*>(pivots);
    for (int64_t i = 0; i < size; ++i) {
      diagonal[i] = static_cast<const T*>(a)[i * (size + 1)];
      if (swaps[i] != i + 1) diagonal[0] = -diagonal[0];
    }
    if (inverse == nullptr || info != 0) return info;
    for (int64_t i = 0; i < int64_t{size} * size; ++i)
      static_cast<T*>(inverse)[i] = i % (size + 1) == 0 ? 1 : 0;
    kGetrs("N", &size, &size, a, &size, swaps.data(), inverse, &size, &info, 1);
    return info;
  }

  static constexpr Lapack kAll = {Cholesky, Qr, Svd, SolveLower, Invert};
};

}  // namespace
}  // namespace foothill::cpu

const foothill::cpu::Lapack* foothillFindLapack(char type) {
  using foothill::cpu::Routines;
  return type == 's'   ? &Routines<float, spotrf_, sgeqrf_, sorgqr_, strsm_, sgesdd_, sgetrf_, sgetrs_>::kAll
         : type == 'd' ? &Routines<double, dpotrf_, dgeqrf_, dorgqr_, dtrsm_, dgesdd_, dgetrf_, dgetrs_>::kAll
         : type == 'c' ? &Routines<std::complex<float>, cpotrf_, cgeqrf_, cungqr_, ctrsm_, cgesdd_, cgetrf_,
                                   cgetrs_>::kAll
                       : &Routines<std::complex<double>, zpotrf_, zgeqrf_, zungqr_, ztrsm_, zgesdd_, zgetrf_,
                                   zgetrs_>::kAll;
}
