// Matmuls of a few rows with a matrix.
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

HWY_INLINE Vector WidenInt8(const Byte* from) {
  using Integers = hn::RebindToSigned<Words>;
  const auto bytes = hn::LoadU(hn::Rebind<int8_t, Integers>(), reinterpret_cast<const int8_t*>(from));
  return hn::ConvertTo(Floats(), hn::PromoteTo(Integers(), bytes));
}

// A type of weights. Read gives kPair of them, as two vectors.
template <int64_t kBitsOf, auto kWiden>
struct InOrder {
  static constexpr int64_t kBits = kBitsOf;
  static HWY_INLINE void Read(const Byte* from, Vector& first, Vector& second) {
    first = kWiden(from);
    second = kWiden(from + kLanes * kBits / 8);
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

// Fetches the lines that come a few KiB after some that are read side by side, `kBytes` of each at a time. If
// they have no gaps it goes in the order of memory, which the processor then follows by itself.
template <int64_t kLines, int64_t kBytes>
class LinesAhead {
 public:
  LinesAhead(int64_t stride, int64_t length)
      : ahead_(RoundUp(CeilDiv(4 * kKiB, length), kLines) * stride),
        along_(stride == length ? kLines : 1),
        across_(stride == length ? kBytes : stride) {}

  HWY_INLINE void Fetch(const Byte* first_line, int64_t at) const {
    for (int64_t j = 0; j < kLines; ++j) {
      for (int64_t i = 0; i < kBytes; i += kCacheLine)
        __builtin_prefetch(first_line + ahead_ + at * along_ + j * across_ + i);
    }
  }

 private:
  int64_t ahead_;
  int64_t along_;
  int64_t across_;
};

// For dense columns of b: the dot product of each with kRows rows of a.
template <class Weights, int64_t kRows>
struct Dots {
  static constexpr int64_t kColumns = kRows <= 2 || FH_AVX512 ? 4 : 2;

  // Each function gives where a row's or a column's next pair of vectors is.
  template <class Row, class Column>
  static HWY_INLINE void Add(Row row, Column column, Vector* sums) {
    Vectors<Vector, kRows> first, second;
    for (int64_t i = 0; i < kRows; ++i) InOrder<32, LoadFloats>::Read(row(i), first[i], second[i]);
#pragma GCC unroll 4
    for (int64_t j = 0; j < kColumns; ++j) {
      Vector x, y;
      Weights::Read(column(j), x, y);
#pragma GCC unroll 4
      for (int64_t i = 0; i < kRows; ++i)
        sums[i * kColumns + j] = hn::MulAdd(first[i], x, hn::MulAdd(second[i], y, sums[i * kColumns + j]));
    }
  }

  [[gnu::flatten]] static void Run(const Gemm& whole, const Scales& /*scales*/) {
    const Gemm p = whole;
    const auto* a = static_cast<const float*>(p.a.data);
    const int64_t stride = BytesOf<Weights>(p.b.column_stride);
    const LinesAhead<kColumns, BytesOf<Weights>(kPair)> ahead(stride, BytesOf<Weights>(p.depth));
    for (int64_t at = 0; at < p.columns; at += kColumns) {
      // Past the last column, it is read again.
      std::array<const Byte*, kColumns> lines;
      for (int64_t j = 0; j < kColumns; ++j)
        lines[j] = static_cast<const Byte*>(p.b.data) + std::min(at + j, p.columns - 1) * stride;
      Vectors<Vector, kRows * kColumns> sums;
      for (Vector& sum : sums) sum = hn::Zero(Floats());
      int64_t k = 0;
      for (; k + kPair <= p.depth; k += kPair) {
        ahead.Fetch(lines[0], BytesOf<Weights>(k));
        Add([&](int64_t i) HWY_ATTR { return reinterpret_cast<const Byte*>(a + i * p.a.row_stride + k); },
            [&](int64_t j) HWY_ATTR { return lines[j] + BytesOf<Weights>(k); }, sums);
      }
      if (const int64_t left = p.depth - k; left > 0) {
        Tail tail;
        Add([&](int64_t i) HWY_ATTR { return tail.Of(a + i * p.a.row_stride + k, left * sizeof(float)); },
            [&](int64_t j)
                HWY_ATTR { return tail.Of(lines[j] + BytesOf<Weights>(k), BytesOf<Weights>(left)); },
            sums);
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

// A few blocks at a time are read from end to end, and each column's sums wait in the first level of cache.
template <auto kWiden>
struct BlockedDots {
  static constexpr int64_t kColumns = 384;
  static constexpr int64_t kEach = kDotsBlock / kLanes;  // Vectors in a block.
  static constexpr int64_t kBytes = 2 * kDotsBlock;

  template <int64_t kBlocks>
  static HWY_INLINE void Add(const float* a, const Byte* b, int64_t stride, int64_t columns, float* sums) {
    const Floats d;
    Vectors<Vector, kBlocks * kEach> row;
    for (int64_t n = 0; n < kBlocks * kEach; ++n) row[n] = hn::LoadU(d, a + n * kLanes);
    for (int64_t j = 0; j < columns; ++j, b += kBytes, sums += kLanes) {
      Vector sum = hn::Load(d, sums);
#pragma GCC unroll 16
      for (int64_t n = 0; n < kBlocks * kEach; ++n) {
        if (n % kEach == 0) __builtin_prefetch(b + (n / kEach + kBlocks) * stride, 0, 2);
        sum = hn::MulAdd(row[n], kWiden(b + n / kEach * stride + n % kEach * kVector / 2), sum);
      }
      hn::Store(sum, d, sums);
    }
  }

  [[gnu::flatten]] static void Run(const Gemm& whole, const Scales& /*scales*/) {
    const Gemm p = whole;
    const int64_t stride = 2 * p.b.row_stride;
    alignas(kVector) std::array<float, kColumns * kLanes> sums;
    for (int64_t first = 0; first < p.columns; first += kColumns) {
      const int64_t columns = std::min(kColumns, p.columns - first);
      for (int64_t i = 0; i < p.rows; ++i) {
        const float* a = static_cast<const float*>(p.a.data) + i * p.a.row_stride;
        const Byte* b = static_cast<const Byte*>(p.b.data) + first * kBytes;
        std::fill_n(sums.data(), columns * kLanes, 0.0F);
        int64_t k = 0;
        for (; (k + 4) * kDotsBlock <= p.depth; k += 4)
          Add<4>(a + k * kDotsBlock, b + k * stride, stride, columns, sums.data());
        for (; k * kDotsBlock < p.depth; ++k)
          Add<1>(a + k * kDotsBlock, b + k * stride, stride, columns, sums.data());
        float* c = p.c + i * p.c_row_stride + first;
        for (int64_t j = 0; j < columns; ++j)
          c[j] = (p.adds ? c[j] : 0) +
                 hn::GetLane(hn::SumOfLanes(Floats(), hn::Load(Floats(), &sums[j * kLanes])));
      }
    }
  }
};

SkinnyGemm FindBlockedGemm(DType dtype) {
#if FH_NATIVE_HALVES
  if (dtype == DType::kF16) return BlockedDots<WidenHalf>::Run;
#endif
  return dtype == DType::kBF16 ? BlockedDots<WidenBFloat>::Run : nullptr;
}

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

SkinnyGemm FindSkinnyGemm(DType dtype, bool down) {
  if (dtype == DType::kF32) return EitherWay<InOrder<32, LoadFloats>>(down);
  if (dtype == DType::kBF16) return EitherWay<InOrder<16, WidenBFloat>>(down);
#if FH_NATIVE_HALVES
  if (dtype == DType::kF16) return EitherWay<InOrder<16, WidenHalf>>(down);
#endif
  return dtype == DType::kI8 && !down ? InGroupsOfRows<Multiples, InOrder<8, WidenInt8>> : nullptr;
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(FindSkinnyGemm);
HWY_EXPORT(FindBlockedGemm);

SkinnyGemm FindBlockedGemm(DType dtype) { return FH_DISPATCH(FindBlockedGemm)(dtype); }
SkinnyGemm FindSkinnyGemm(DType dtype, bool down) { return FH_DISPATCH(FindSkinnyGemm)(dtype, down); }

}  // namespace foothill::cpu
#endif
