// Matmuls of a few rows with a matrix, and quantized weights.
#include "backends/cpu/kernels/arithmetic.h"
#include "backends/cpu/kernels/dispatch.h"
#include "backends/cpu/kernels/widen-inl.h"
#include "core/integers.h"
#include "core/region.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

using Vector = hn::Vec<Floats>;
constexpr int64_t kPair = 2 * kLanes;

HWY_INLINE Vector LoadFloats(const Byte* from) { return hn::BitCast(Floats(), LoadBytes<kVector>(from)); }

HWY_INLINE auto LoadInt8(const Byte* from) {
  using Integers = hn::RebindToSigned<Words>;
  return hn::PromoteTo(Integers(),
                       hn::LoadU(hn::Rebind<int8_t, Integers>(), reinterpret_cast<const int8_t*>(from)));
}

HWY_INLINE Vector WidenInt8(const Byte* from) { return hn::ConvertTo(Floats(), LoadInt8(from)); }

// A type of weights. Read gives kPair of them, as two vectors.
template <int64_t kBitsOf, auto kWiden>
struct InOrder {
  static constexpr int64_t kBits = kBitsOf;
  static HWY_INLINE void Read(const Byte* from, Vector& first, Vector& second) {
    first = kWiden(from);
    second = kWiden(from + kLanes * kBits / 8);
  }
};

// The even ones and the odd ones.
struct Nibbles {
  static constexpr int64_t kBits = 4;
  static HWY_INLINE void Read(const Byte* from, Vector& first, Vector& second) {
    const auto bytes = LoadInt8(from);
#if FH_AVX512
    // This looks up the low 4 bits of each lane.
    const __m512 numbers = _mm512_setr_ps(0, 1, 2, 3, 4, 5, 6, 7, -8, -7, -6, -5, -4, -3, -2, -1);
    first = {_mm512_permutexvar_ps(bytes.raw, numbers)};
#else
    first = hn::ConvertTo(Floats(), hn::ShiftRight<28>(hn::ShiftLeft<28>(bytes)));
#endif
    second = hn::ConvertTo(Floats(), hn::ShiftRight<4>(bytes));
  }
};

template <class Weights>
constexpr int64_t BytesOf(int64_t count) {
  return count * Weights::kBits / 8;
}

// The end of a line, with zeros after it, so that it can be read as a whole pair of vectors.
struct Tail {
  HWY_INLINE const Byte* Of(const void* from, int64_t bytes) {
    data.fill(0);
    std::memcpy(data.data(), from, bytes);
    return data.data();
  }

  alignas(kVector) std::array<Byte, 2 * kVector> data;
};

// For dense columns of b: the dot product of each with kRows rows of a.
template <class Weights, int64_t kRows>
struct Dots {
  static constexpr int64_t kColumns = kRows <= 2 || FH_AVX512 ? 4 : 2;
  static constexpr bool kIsScaled = Weights::kBits <= 8;

  // Each function gives where a row's or a column's next pair of vectors is.
  template <class Row, class Column, class Scale>
  static HWY_INLINE void Add(Row row, Column column, Scale scale, Vector* sums) {
    const Floats d;
    Vectors<Vector, kRows> first, second;
    for (int64_t i = 0; i < kRows; ++i) {
      const Byte* from = row(i);
      const Vector low = LoadFloats(from);
      const Vector high = LoadFloats(from + kVector);
      first[i] = Weights::kBits == 4 ? hn::ConcatEven(d, high, low) : low;
      second[i] = Weights::kBits == 4 ? hn::ConcatOdd(d, high, low) : high;
    }
#pragma GCC unroll 4
    for (int64_t j = 0; j < kColumns; ++j) {
      Vector x, y;
      Weights::Read(column(j), x, y);
#pragma GCC unroll 4
      for (int64_t i = 0; i < kRows; ++i) {
        Vector& sum = sums[i * kColumns + j];
        sum = kIsScaled
                  ? hn::MulAdd(hn::MulAdd(first[i], x, hn::Mul(second[i], y)), hn::Set(d, scale(j)), sum)
                  : hn::MulAdd(first[i], x, hn::MulAdd(second[i], y, sum));
      }
    }
  }

  [[gnu::flatten]] static void Run(const Gemm& whole, const Scales& scales) {
    const Gemm p = whole;
    const auto* a = static_cast<const float*>(p.a.data);
    const int64_t stride = Weights::kBits == 4 ? p.b.column_stride : BytesOf<Weights>(p.b.column_stride);
    // Several short lines at once are no pattern that the processor would follow by itself.
    const int64_t ahead = RoundUp(CeilDiv(4 * kKiB, stride), kColumns) * stride;
    for (int64_t at = 0; at < p.columns; at += kColumns) {
      // Past the last column, it is read again.
      std::array<const Byte*, kColumns> lines;
      std::array<const float*, kColumns> factors{};
      for (int64_t j = 0; j < kColumns; ++j) {
        const int64_t column = std::min(at + j, p.columns - 1);
        lines[j] = static_cast<const Byte*>(p.b.data) + column * stride;
        if (kIsScaled)
          factors[j] = static_cast<const float*>(scales.factors.data) + column * scales.factors.column_stride;
      }
      Vectors<Vector, kRows * kColumns> sums;
      for (Vector& sum : sums) sum = hn::Zero(Floats());
      int64_t k = 0;
      int64_t group = 0;
      const auto scale = [&](int64_t j) HWY_ATTR { return factors[j][group]; };
      for (int64_t group_end = scales.group - scales.skipped; k + kPair <= p.depth;) {
        const auto column = [&](int64_t j) HWY_ATTR {
          const Byte* from = lines[j] + BytesOf<Weights>(k);
          for (int64_t i = 0; i < BytesOf<Weights>(kPair); i += kCacheLine)
            __builtin_prefetch(from + ahead + i);
          return from;
        };
        Add([&](int64_t i) HWY_ATTR { return reinterpret_cast<const Byte*>(a + i * p.a.row_stride + k); },
            column, scale, sums);
        k += kPair;
        if (kIsScaled && k == group_end) std::tie(group, group_end) = std::pair(group + 1, k + scales.group);
      }
      if (const int64_t left = p.depth - k; left > 0) {
        Tail tail;
        Add([&](int64_t i) HWY_ATTR { return tail.Of(a + i * p.a.row_stride + k, left * sizeof(float)); },
            [&](int64_t j)
                HWY_ATTR { return tail.Of(lines[j] + BytesOf<Weights>(k), BytesOf<Weights>(left)); },
            scale, sums);
      }
#pragma GCC unroll 16
      for (int64_t n = 0; n < kRows * kColumns; ++n) {
        if (at + n % kColumns >= p.columns) continue;
        float& c = p.c[n / kColumns * p.c_row_stride + at + n % kColumns];
        c = (p.adds ? c : 0) + hn::GetLane(hn::SumOfLanes(Floats(), sums[n]));
      }
    }
  }
};

// For dense rows of b: each times an element of kRows rows of a.
template <class Weights, int64_t kRows>
struct Multiples {
  static constexpr int64_t kLinesAtOnce = 16;

  // For the pair of vectors of each row of c that starts at `c`.
  template <class Line>
  static HWY_INLINE void Add(const Gemm& p, Span depth, Line line, float* c, int64_t c_stride) {
    const Floats d;
    Vectors<Vector, 2 * kRows> sums;
    for (int64_t n = 0; n < 2 * kRows; ++n) sums[n] = hn::LoadU(d, c + n / 2 * c_stride + n % 2 * kLanes);
    for (int64_t k = depth.begin; k < depth.end; ++k) {
      Vector x, y;
      Weights::Read(line(k), x, y);
      for (int64_t i = 0; i < kRows; ++i) {
        const Vector factor = hn::Set(d, static_cast<const float*>(p.a.data)[i * p.a.row_stride + k]);
        sums[2 * i] = hn::MulAdd(factor, x, sums[2 * i]);
        sums[2 * i + 1] = hn::MulAdd(factor, y, sums[2 * i + 1]);
      }
    }
    for (int64_t n = 0; n < 2 * kRows; ++n) hn::StoreU(sums[n], d, c + n / 2 * c_stride + n % 2 * kLanes);
  }

  [[gnu::flatten]] static void Run(const Gemm& whole, const Scales& /*scales*/) {
    const Gemm p = whole;
    for (int64_t i = 0; i < kRows && !p.adds; ++i) std::fill_n(p.c + i * p.c_row_stride, p.columns, 0.0F);
    for (int64_t first = 0; first < p.depth; first += kLinesAtOnce) {
      const Span depth{first, std::min(first + kLinesAtOnce, p.depth)};
      int64_t j = 0;
      const auto line = [&](int64_t k) HWY_ATTR {
        return static_cast<const Byte*>(p.b.data) + BytesOf<Weights>(k * p.b.row_stride + j);
      };
      for (; j + kPair <= p.columns; j += kPair) Add(p, depth, line, p.c + j, p.c_row_stride);
      const int64_t left = p.columns - j;
      if (left == 0) continue;
      Tail tail;
      std::array<float, kRows * kPair> last{};
      // Where the next lines follow with no gap, they serve as well as zeros, and need no copy.
      const int64_t followed = p.b.row_stride == p.columns ? p.depth - CeilDiv(kPair - left, p.columns) : 0;
      const auto end = [&](int64_t k) HWY_ATTR {
        return k < followed ? line(k) : tail.Of(line(k), BytesOf<Weights>(left));
      };
      Add(p, depth, end, last.data(), kPair);
      for (int64_t i = 0; i < kRows; ++i) {
        for (int64_t n = 0; n < left; ++n) p.c[i * p.c_row_stride + j + n] += last[i * kPair + n];
      }
    }
  }
};

template <template <class, int64_t> class Kernel, class Weights>
void InGroupsOfRows(const Gemm& gemm, const Scales& scales) {
#if HWY_TARGET == HWY_EMU128
  // Emulated vectors take very long to compile, and gain little from sharing a load.
  constexpr std::array kByRows = {Kernel<Weights, 1>::Run};
#else
  constexpr std::array kByRows = {Kernel<Weights, 1>::Run, Kernel<Weights, 2>::Run, Kernel<Weights, 3>::Run,
                                  Kernel<Weights, 4>::Run};
#endif
  Gemm rest = gemm;
  for (int64_t i = 0; i < gemm.rows; i += std::ssize(kByRows)) {
    rest.a.data = static_cast<const float*>(gemm.a.data) + i * gemm.a.row_stride;
    rest.c = gemm.c + i * gemm.c_row_stride;
    kByRows[std::min(gemm.rows - i, std::ssize(kByRows)) - 1](rest, scales);
  }
}

template <class Weights>
SkinnyGemm EitherWay(bool down) {
  return down ? InGroupsOfRows<Dots, Weights> : InGroupsOfRows<Multiples, Weights>;
}

SkinnyGemm FindSkinnyGemm(DType dtype, bool is_packed, bool down) {
  if (dtype == DType::kF32) return EitherWay<InOrder<32, LoadFloats>>(down);
  if (dtype == DType::kBF16) return EitherWay<InOrder<16, WidenBFloat>>(down);
#if FH_NATIVE_HALVES
  if (dtype == DType::kF16) return EitherWay<InOrder<16, WidenHalf>>(down);
#endif
  if (dtype != DType::kI8 || !down) return nullptr;
  return is_packed ? InGroupsOfRows<Dots, Nibbles> : InGroupsOfRows<Dots, InOrder<8, WidenInt8>>;
}

void WidenNibbles(const Byte* __restrict from, float* __restrict to, int64_t count) {
  for (int64_t i = 0; i < count / 2; ++i) {
    to[2 * i] = static_cast<float>(((from[i] & 15) ^ 8) - 8);
    to[2 * i + 1] = static_cast<float>(((from[i] >> 4) ^ 8) - 8);
  }
}

void Dequantize(float* values, int64_t rows, int64_t columns, bool down, const Scales& scales,
                const Matrix& offsets) {
  const auto at = [](const Matrix& m, int64_t group, int64_t j) HWY_ATTR {
    return static_cast<const float*>(m.data) + group * m.row_stride + j * m.column_stride;
  };
  const bool has_offsets = offsets.data != nullptr;
  for (int64_t k = 0; !down && k < rows; ++k, values += columns) {
    const int64_t group = (k + scales.skipped) / scales.group;
    for (int64_t j = 0; has_offsets && j < columns; ++j) values[j] += at(offsets, group, 0)[j];
    for (int64_t j = 0; j < columns; ++j) values[j] *= at(scales.factors, group, 0)[j];
  }
  for (int64_t j = 0; down && j < columns; ++j, values += rows) {
    for (int64_t group = 0, k = 0; k < rows; ++group) {
      const float offset = has_offsets ? *at(offsets, group, j) : 0;
      const float factor = *at(scales.factors, group, j);
      const int64_t end = std::min((group + 1) * scales.group - scales.skipped, rows);
      for (const Floats d; k + kLanes <= end; k += kLanes)
        hn::StoreU(hn::Mul(hn::Add(hn::LoadU(d, values + k), hn::Set(d, offset)), hn::Set(d, factor)), d,
                   values + k);
      for (; k < end; ++k) values[k] = (values[k] + offset) * factor;
    }
  }
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(FindSkinnyGemm);
HWY_EXPORT(WidenNibbles);
HWY_EXPORT(Dequantize);

SkinnyGemm FindSkinnyGemm(DType dtype, bool is_packed, bool down) {
  return FH_DISPATCH(FindSkinnyGemm)(dtype, is_packed, down);
}

void WidenNibbles(const Byte* from, float* to, int64_t count) { FH_DISPATCH(WidenNibbles)(from, to, count); }

void Dequantize(float* values, int64_t rows, int64_t columns, bool down, const Scales& scales,
                const Matrix& offsets) {
  FH_DISPATCH(Dequantize)(values, rows, columns, down, scales, offsets);
}

}  // namespace foothill::cpu
#endif
