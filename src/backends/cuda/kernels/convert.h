// Conversions between any two dtypes, an element at a time. The interpreter has quicker ones for the usual
// pairs.
#pragma once

#include "backends/cuda/kernels/nest.h"
#include "backends/cuda/kernels/words.h"
#include "core/convert.h"

namespace foothill::cuda {

// An element travels in the low bytes of a wide word.
template <class T>
using Filling = std::array<T, kMaxWidth / sizeof(T)>;

template <class T>
FH_DEVICE T FromBits(Word128 bits) {
  return std::bit_cast<Filling<T>>(bits)[0];
}

template <class T>
FH_DEVICE Word128 ToBits(T value) {
  return std::bit_cast<Word128>(Filling<T>{value});
}

template <class From>
FH_DEVICE_CALL Word128 ConvertTo(DType dtype, From value) {
  return WithElementType(dtype, [value]<class To>(To) { return ToBits(Convert<To>(value)); });
}

// A narrow type is first widened, which loses nothing and leaves far fewer pairs to compile.
FH_DEVICE_CALL Word128 ConvertElement(DType from, DType to, Word128 bits) {
  return WithElementType(from, [=]<class From>(From) {
    using Narrow = std::conditional_t<IsSmallFloat<From>, float,
                                      std::conditional_t<IsComplex<From>, Complex<float>, int64_t>>;
    using Wide = std::conditional_t<sizeof(From) >= 8 || std::same_as<From, float>, From, Narrow>;
    return ConvertTo(to, Convert<Wide>(FromBits<From>(bits)));
  });
}

struct ConvertElements {
  FH_DEVICE void operator()(int64_t item) const {
    Word128 bits{};
    WithWord(from_width, [&]<class Word>(Word) { bits = ToBits(LoadValue<Word>(from + from_nest(item))); });
    bits = ConvertElement(from_type, to_type, bits);
    WithWord(to_width, [&]<class Word>(Word) { StoreValue(FromBits<Word>(bits), to + to_nest(item)); });
  }

  int64_t count;
  const Byte* from;
  Byte* to;
  DType from_type;
  DType to_type;
  int from_width;
  int to_width;
  Nest<int64_t> from_nest;
  Nest<int64_t> to_nest;
};

// Makes the int8 or int4 weights of a Matmul a dense matrix of floats, line by line in the way that they lie.
struct Dequantize {
  FH_DEVICE void operator()(int64_t item) const {
    int64_t line = item;
    const int64_t place = length.TakeRemainder(line);
    const Byte byte = weights[line * line_step + (is_packed ? place / 2 : place) * place_step];
    const int weight =
        !is_packed ? static_cast<int8_t>(byte) : static_cast<int8_t>(place % 2 == 0 ? byte << 4 : byte) >> 4;
    const int64_t at = group.Quotient(runs_down ? place : line) * columns + (runs_down ? line : place);
    to[item] = (static_cast<float>(weight) + (offsets != nullptr ? offsets[at] : 0)) * scales[at];
  }

  int64_t count;
  const Byte* weights;
  int64_t line_step;
  int64_t place_step;
  bool is_packed;
  bool runs_down;  // Whether a line is a column.
  Divisor<int64_t> length;
  Divisor<int64_t> group;
  int64_t columns;
  const float* scales;  // These two are dense, with a row for each group.
  const float* offsets;
  float* to;
};

}  // namespace foothill::cuda
