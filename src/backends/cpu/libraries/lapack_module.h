// The interface of the module that holds LAPACK.
#pragma once

#include <cstdint>

namespace foothill::cpu {

// Matrices are dense and column-major, and LAPACK overwrites those that it reads. It may read a column past
// the end of each. One thread at a time may call them, and it works alone. It gives LAPACK's `info`, or
// throws bad_alloc.
struct Lapack {
  int (*cholesky)(int size, void* a);
  // R takes the place of the upper triangle. Q has so many columns, which may be none.
  int (*qr)(int rows, int columns, void* a, void* q, int q_columns);
  // `job` is N for the values alone, S for some vectors or A for all.
  int (*svd)(char job, int rows, int columns, void* a, void* values, void* u, void* v_adjoint);
  // X takes the place of B.
  int (*solve_lower)(int size, int columns, const void* a, void* b, bool has_unit_diagonal);
  // Writes the pivots, the first with the sign of the permutation; and unless it is null, the inverse.
  int (*invert)(int size, void* a, void* pivots, void* inverse);
};

}  // namespace foothill::cpu

// For LAPACK's letter of a type: s, d, c or z.
extern "C" const foothill::cpu::Lapack* foothillFindLapack(char type);
