// What the kernels share. Like them, it compiles for the GPU and for the host.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <type_traits>
#include "plan/plan.h"

namespace foothill::cuda {

#ifdef __CUDACC__
#define FH_DEVICE __host__ __device__ __forceinline__
#define FH_UNROLL _Pragma("unroll")
#else
#define FH_DEVICE inline
#define FH_UNROLL
#endif

// Division by a multiplication and a shift, for numbers from 0 up. `Int` is int32_t or int64_t.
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

  // Leaves the quotient in `number`.
  FH_DEVICE Int TakeRemainder(Int& number) const {
    const auto n = static_cast<Unsigned>(number);
    number = static_cast<Int>((static_cast<Unsigned>(Wide{n} * multiplier >> kBits) + n) >> shift);
    return static_cast<Int>(n) - number * value;
  }

  Int value;
  Unsigned multiplier;
  int shift;
};

template <class Int>
struct Offsets {
  Int from;
  Int to;
};

// The offsets of each iteration of a nest of loops, by its number.
template <class Int>
struct Indexer {
  struct Level {
    Divisor<Int> count;
    Offsets<Int> step;
  };

  // Loops are added from the inside out.
  void Add(const Loop& loop) {
    if (loop.count > 1)
      levels[depth++] = {Divisor<Int>::By(loop.count),
                         {static_cast<Int>(loop.from_step), static_cast<Int>(loop.to_step)}};
  }
  void Add(const Loops& loops) {
    for (size_t i = loops.size(); i-- > 0;) Add(loops[i]);
  }

  // Leaves in `iteration` the number of whole turns of the nest before it.
  FH_DEVICE Offsets<Int> Take(Int& iteration) const {
    Offsets<Int> sum{0, 0};
    for (int i = 0; i < depth; ++i) {
      const Int index = levels[i].count.TakeRemainder(iteration);
      sum = {sum.from + index * levels[i].step.from, sum.to + index * levels[i].step.to};
    }
    return sum;
  }

  std::array<Level, kMaxAxes + 1> levels;
  int depth = 0;
};

struct alignas(16) Word128 {
  uint64_t low;
  uint64_t high;
};

// Calls visit with a zero of the type that is `bytes` wide.
template <class Visit>
FH_DEVICE void WithWord(int bytes, Visit visit) {
  if (bytes == 16) return visit(Word128{});
  if (bytes == 8) return visit(uint64_t{});
  if (bytes == 4) return visit(uint32_t{});
  if (bytes == 2) return visit(uint16_t{});
  visit(uint8_t{});
}

// A GPU faults on an access that is not aligned to its size, and a tensor's data need not be.
template <class T>
FH_DEVICE T LoadValue(const Byte* from) {
  using Bytes = std::array<Byte, sizeof(T)>;
  struct alignas(sizeof(T)) Aligned {
    Bytes bytes;
  };
  if (reinterpret_cast<uintptr_t>(from) % sizeof(T) == 0)
    return std::bit_cast<T>(Aligned(*reinterpret_cast<const Aligned*>(from)));
  return std::bit_cast<T>(Bytes(*reinterpret_cast<const Bytes*>(from)));
}

template <class T>
FH_DEVICE void StoreValue(T value, Byte* to) {
  using Bytes = std::array<Byte, sizeof(T)>;
  struct alignas(sizeof(T)) Aligned {
    Bytes bytes;
  };
  if (reinterpret_cast<uintptr_t>(to) % sizeof(T) == 0) {
    *reinterpret_cast<Aligned*>(to) = std::bit_cast<Aligned>(value);
  } else {
    *reinterpret_cast<Bytes*>(to) = std::bit_cast<Bytes>(value);
  }
}

// A strided array of int32 or int64.
struct Integers {
  FH_DEVICE int64_t operator[](int64_t i) const {
    return width == 4 ? LoadValue<int32_t>(data + i * step) : LoadValue<int64_t>(data + i * step);
  }

  const Byte* data;
  int64_t step;
  int64_t width;
};

// The host runs one thread at a time.
FH_DEVICE void AtomicMax(int64_t* at, int64_t value) {
#ifdef __CUDA_ARCH__
  atomicMax(reinterpret_cast<long long*>(at), static_cast<long long>(value));
#else
  *at = *at > value ? *at : value;
#endif
}

}  // namespace foothill::cuda
