// From the number of an item to its place in memory. `Int` is int32_t where that is enough, and else int64_t.
#pragma once

#include <array>
#include <bit>
#include <type_traits>

#include "backends/cuda/kernels/kernel.h"
#include "plan/moves.h"

namespace foothill::cuda {

// Division by a multiplication and a shift, for numbers from 0 up.
template <class Int>
struct Divisor {
  using Unsigned = std::make_unsigned_t<Int>;
  using Wide = std::conditional_t<sizeof(Int) == 4, uint64_t, __uint128_t>;
  static constexpr int kBits = 8 * sizeof(Int);

  static Divisor By(int64_t value) {
    const int shift = std::bit_width(static_cast<uint64_t>(value - 1));
    return {static_cast<Int>(value),
            static_cast<Unsigned>((((Wide{1} << shift) - value) << kBits) / value + 1), shift};
  }

  FH_DEVICE Int Quotient(Int number) const {
    const auto n = static_cast<Unsigned>(number);
    return static_cast<Int>((static_cast<Unsigned>(Wide{n} * multiplier >> kBits) + n) >> shift);
  }

  // Leaves the quotient in `number`.
  FH_DEVICE Int TakeRemainder(Int& number) const {
    const Int whole = number;
    number = Quotient(whole);
    return whole - number * value;
  }

  Int value;
  Unsigned multiplier;
  int shift;
};

// a + b * c. The terms of an offset may overflow where their sum does not.
template <class Int>
constexpr Int WrappingMulAdd(Int a, Int b, Int c) {
  using Unsigned = std::make_unsigned_t<Int>;
  return static_cast<Int>(static_cast<Unsigned>(a) + static_cast<Unsigned>(b) * static_cast<Unsigned>(c));
}

// After each `period` of items, the offset jumps.
template <class Int>
struct Jump {
  Divisor<Int> period;
  Int distance;
};

// A thread works out several offsets at once, so that it goes through the jumps only once.
template <class Int, size_t kCount>
FH_DEVICE std::array<Int, kCount> OffsetsOf(const std::array<Int, kCount>& items, Int step,
                                            const Jump<Int>* jumps, int depth) {
  std::array<Int, kCount> offsets;
  FH_UNROLL
  for (size_t k = 0; k < kCount; ++k) offsets[k] = WrappingMulAdd<Int>(0, items[k], step);
#ifdef __CUDACC__
#pragma unroll 1
#endif
  for (int i = 0; i < depth; ++i) {
    FH_UNROLL
    for (size_t k = 0; k < kCount; ++k)
      offsets[k] = WrappingMulAdd(offsets[k], jumps[i].period.Quotient(items[k]), jumps[i].distance);
  }
  return offsets;
}

// The offset of each iteration of a nest of loops. A loop that goes on where the one inside it ends costs
// nothing.
template <class Int>
struct Nest {
  // Loops are added from the inside out.
  void Add(int64_t iterations, int64_t stride) {
    if (iterations == 1) return;
    const auto distance = static_cast<Int>(WrappingMulAdd<int64_t>(stride, span, -1));
    if (count == 1) {
      step = distance;
    } else if (distance != 0) {
      jumps[depth++] = {Divisor<Int>::By(count), distance};
    }
    count *= iterations;
    span = WrappingMulAdd<int64_t>(0, iterations, stride);
  }
  // One side of some loops, in units of so many bytes.
  void Add(const Loops& loops, int64_t Loop::*side, int64_t unit = 1) {
    for (size_t i = loops.size(); i-- > 0;) Add(loops[i].count, loops[i].*side / unit);
  }
  // The axes of a view from `first` to before `last`, in bytes.
  void Add(const View& view, size_t first, size_t last) {
    while (last-- > first) Add(view.extent(last), view.axes[last].stride);
  }

  bool IsDense() const { return depth == 0 && step == 1; }

  template <size_t kCount>
  FH_DEVICE std::array<Int, kCount> operator()(const std::array<Int, kCount>& items) const {
    return OffsetsOf(items, step, jumps.data(), depth);
  }
  FH_DEVICE Int operator()(Int item) const { return (*this)(std::array{item})[0]; }

  Int step = 0;
  int depth = 0;
  int64_t count = 1;  // Of the items so far.
  int64_t span = 0;   // Where the outermost loop so far would go on.
  std::array<Jump<Int>, kMaxAxes> jumps{};
};

}  // namespace foothill::cuda
