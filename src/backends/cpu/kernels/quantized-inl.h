// Weights of int8 or int4, with their scales. It comes after matmul-inl.h.
#include "backends/cpu/kernels/arithmetic.h"
#include "backends/cpu/kernels/dispatch.h"
#include "backends/cpu/kernels/widen-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

// For dense columns of b: the dot product of each with kRows rows of a. One shuffle puts a weight at the top
// of each lane, where it has its sign. Such shuffles stay within 16 bytes, so a is put in their order
// beforehand, and scaled down by as much as the weights are up.
template <class Bits, int64_t kRows>
class QuantizedDots {
 public:
  [[gnu::flatten]] static void Run(const Gemm& gemm, const Scales& scales) {
    QuantizedDots dots;
    for (int64_t k = 0; k < gemm.depth; k += kMostDepth) {
      const Span depth{k, std::min(k + kMostDepth, gemm.depth)};
      dots.Arrange(gemm, scales, depth);
      dots.Multiply(gemm, scales, depth);
    }
  }

 private:
  static constexpr int64_t kBits = Bits::value;
  using Signed = hn::RebindToSigned<Words>;
  static constexpr int64_t kHalves = 8 / kBits;         // Of a byte.
  static constexpr int64_t kChunk = kVector * kHalves;  // The weights in a vector of bytes.
  static constexpr int64_t kBlock = 16 * kHalves;       // Those in 16 of them.
  // Enough sums are under way that none waits for its last product.
  static constexpr int64_t kColumns = HWY_TARGET == HWY_EMU128  ? 1
                                      : kRows == 1              ? 4
                                      : kRows == 2 || FH_AVX512 ? 2
                                                                : 1;
  static constexpr int64_t kMostDepth = kRows == 1 ? 4096 : 1536;
  static constexpr int64_t kMostChunks = kMostDepth / kChunk;

  void Arrange(const Gemm& p, const Scales& scales, Span depth) {
    const hn::CappedTag<float, 4> d;
    const auto down = hn::Set(d, kBits == 4 ? 0x1p-28F : 0x1p-24F);
    int64_t group = (scales.skipped + depth.begin) / scales.group;
    int64_t group_end = (group + 1) * scales.group - scales.skipped;
    for (int64_t k = depth.begin, block = 0; k < depth.begin + RoundUp(depth.size(), kChunk);
         k += kBlock, ++block) {
      const int64_t chunk = block / (kVector / 16);
      const int64_t lane = block % (kVector / 16) * 4;
      if (k == group_end && k < depth.end)
        std::tie(group, group_end) = std::pair(group + 1, k + scales.group);
      if (lane == 0) first_groups_[chunk] = group;
      std::fill_n(&groups_[chunk * kLanes + lane], 4, static_cast<int32_t>(group - first_groups_[chunk]));
      for (int64_t i = 0; i < kRows; ++i) {
        const float* from = static_cast<const float*>(p.a.data) + i * p.a.row_stride + std::min(k, depth.end);
        std::array<float, kBlock> last;
        if (k + kBlock > depth.end) {
          last.fill(0);
          std::copy_n(std::exchange(from, last.data()), std::max<int64_t>(depth.end - k, 0), last.begin());
        }
        float* to = &a_[(chunk * kRows + i) * kChunk + lane];
        for (int64_t t = 0; t < 4; ++t, from += 4 * kHalves, to += kHalves * kLanes) {
          const auto low = hn::Mul(hn::LoadU(d, from), down);
          const auto high = hn::Mul(hn::LoadU(d, from + 4 * (kHalves - 1)), down);
          hn::Store(kBits == 4 ? hn::ConcatEven(d, high, low) : low, d, to);
          if (kBits == 4) hn::Store(hn::ConcatOdd(d, high, low), d, to + kLanes);
        }
      }
    }
  }

  // `load` gives a column's bytes of this chunk.
  template <class Load>
  HWY_INLINE void Add(Load load, int64_t chunk, const std::array<const float*, kColumns>& factors,
                      hn::Vec<Floats>* sums) const {
    const Floats d;
    const auto tops = hn::Set(Words(), 0xF0F0'F0F0);
    Vectors<hn::Vec<Floats>, kRows * kColumns> parts;
    for (auto& part : parts) part = hn::Zero(d);
#pragma GCC unroll 2
    for (int64_t half = 0; half < kHalves; ++half) {
      Vectors<hn::Vec<Words>, kColumns> bytes;
      for (int64_t j = 0; j < kColumns; ++j) {
        const auto words = hn::BitCast(Words(), load(j));
        bytes[j] = kBits == 8 ? words : hn::And(half == 0 ? hn::ShiftLeft<4>(words) : words, tops);
      }
#pragma GCC unroll 16
      for (int64_t n = 0; n < 4 * kColumns; ++n) {
        const auto picks = hn::LoadDup128(Words(), kPicks[n / kColumns].data());
        const auto weights =
            hn::ConvertTo(d, hn::BitCast(Signed(), hn::TableLookupBytesOr0(bytes[n % kColumns], picks)));
        const float* a = &a_[chunk * kRows * kChunk + (n / kColumns * kHalves + half) * kLanes];
#pragma GCC unroll 4
        for (int64_t i = 0; i < kRows; ++i) {
          auto& part = parts[i * kColumns + n % kColumns];
          part = hn::MulAdd(weights, hn::Load(d, a + i * kChunk), part);
        }
      }
    }
    const auto groups = hn::SetTableIndices(d, &groups_[chunk * kLanes]);
#pragma GCC unroll 8
    for (int64_t n = 0; n < kRows * kColumns; ++n)
      sums[n] = hn::MulAdd(
          parts[n], hn::TableLookupLanes(hn::LoadU(d, factors[n % kColumns] + first_groups_[chunk]), groups),
          sums[n]);
  }

  void Multiply(const Gemm p, const Scales& scales, Span depth) const {
    const int64_t stride = p.b.column_stride;
    const LinesAhead<kColumns, kVector> ahead(stride, depth.size() / kHalves);
    const int64_t whole = depth.size() / kChunk;
    const int64_t left = depth.size() % kChunk / kHalves;
    for (int64_t at = 0; at < p.columns; at += kColumns) {
      // Past the last column, it is read again.
      std::array<const Byte*, kColumns> lines;
      std::array<const float*, kColumns> factors;
      for (int64_t j = 0; j < kColumns; ++j) {
        const int64_t column = std::min(at + j, p.columns - 1);
        lines[j] = static_cast<const Byte*>(p.b.data) + column * stride + depth.begin / kHalves;
        factors[j] = static_cast<const float*>(scales.factors.data) + column * scales.factors.column_stride;
      }
      Vectors<hn::Vec<Floats>, kRows * kColumns> sums;
      for (auto& sum : sums) sum = hn::Zero(Floats());
      for (int64_t chunk = 0; chunk < whole; ++chunk) {
        ahead.Fetch(lines[0], chunk * kVector);
        Add([&](int64_t j) HWY_ATTR { return LoadBytes<kVector>(lines[j] + chunk * kVector); }, chunk,
            factors, sums);
      }
      if (left > 0)
        Add([&](int64_t j) HWY_ATTR { return LoadShort(lines[j] + whole * kVector, left); }, whole, factors,
            sums);
#pragma GCC unroll 8
      for (int64_t n = 0; n < kRows * kColumns; ++n) {
        if (at + n % kColumns >= p.columns) continue;
        float& c = p.c[n / kColumns * p.c_row_stride + at + n % kColumns];
        c = (p.adds || depth.begin > 0 ? c : 0) + hn::GetLane(hn::SumOfLanes(Floats(), sums[n]));
      }
    }
  }

  // Four bytes in turn, each to the top of a lane of zeros.
  alignas(16) static constexpr std::array<std::array<uint32_t, 4>, 4> kPicks = [] {
    std::array<std::array<uint32_t, 4>, 4> picks{};
    for (uint32_t byte = 0; byte < 16; ++byte) picks[byte / 4][byte % 4] = byte << 24 | 0x80'8080;
    return picks;
  }();

  alignas(kVector) std::array<float, kRows * kMostDepth> a_;
  std::array<int64_t, kMostChunks> first_groups_;
  alignas(kVector) std::array<int32_t, kMostChunks * kLanes> groups_;  // Of each lane, from that first on.
};

SkinnyGemm FindQuantizedGemm(bool is_packed) {
  return is_packed ? InGroupsOfRows<QuantizedDots, std::integral_constant<int, 4>>
                   : InGroupsOfRows<QuantizedDots, std::integral_constant<int, 8>>;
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

HWY_EXPORT(FindQuantizedGemm);
HWY_EXPORT(WidenNibbles);
HWY_EXPORT(Dequantize);

SkinnyGemm FindQuantizedGemm(bool is_packed) { return FH_DISPATCH(FindQuantizedGemm)(is_packed); }

void WidenNibbles(const Byte* from, float* to, int64_t count) { FH_DISPATCH(WidenNibbles)(from, to, count); }

void Dequantize(float* values, int64_t rows, int64_t columns, bool down, const Scales& scales,
                const Matrix& offsets) {
  FH_DISPATCH(Dequantize)(values, rows, columns, down, scales, offsets);
}

}  // namespace foothill::cpu
#endif
