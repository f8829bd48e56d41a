// Matmuls of floats that are in cache, with a tile of the sums in registers.
#include "backends/cpu/kernels/arithmetic.h"
#include "backends/cpu/kernels/dispatch.h"
#include "backends/cpu/kernels/widen-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

constexpr bool kHas32Registers = FH_AVX512 || HWY_ARCH_ARM_A64;
// Emulated vectors take very long to compile, and gain little from sharing a load.
constexpr int64_t kTileRows = HWY_TARGET == HWY_EMU128 ? 2 : kRowsOfTile;
constexpr int64_t kTileVectors = kHas32Registers ? 4 : 2;

// Row k of b starts at lines[k].
template <int64_t kRows, int64_t kVectors>
HWY_NOINLINE void MultiplyInRegisters(const Gemm& p, const int64_t* lines, const float* a, const float* b,
                                      float* c, int64_t c_stride) {
  const Floats d;
  Vectors<hn::Vec<Floats>, kRows * kVectors> sums;
  for (auto& sum : sums) sum = hn::Zero(d);
  const int64_t row_stride = p.a.row_stride;
  const int64_t column_stride = p.a.column_stride;
  for (int64_t i = 0; i < kRows; ++i) __builtin_prefetch(c + i * c_stride + kVectors * kLanes - 1, 1);
#pragma GCC unroll 2
  for (const int64_t* end = lines + p.depth; lines != end; ++lines, a += column_stride) {
    Vectors<hn::Vec<Floats>, kVectors> line;
#pragma GCC unroll 8
    for (int64_t j = 0; j < kVectors; ++j) line[j] = hn::LoadU(d, b + *lines + j * kLanes);
#pragma GCC unroll 6
    for (int64_t i = 0; i < kRows; ++i) {
      const auto factor = hn::Set(d, a[i * row_stride]);
#pragma GCC unroll 8
      for (int64_t j = 0; j < kVectors; ++j)
        sums[i * kVectors + j] = hn::MulAdd(factor, line[j], sums[i * kVectors + j]);
    }
  }
  const bool adds = p.adds;
#pragma GCC unroll 24
  for (int64_t n = 0; n < kRows * kVectors; ++n) {
    float* to = c + n / kVectors * c_stride + n % kVectors * kLanes;
    hn::StoreU(adds ? hn::Add(sums[n], hn::LoadU(d, to)) : sums[n], d, to);
  }
}

// Some rows, which are a multiple of kRows, from column `first` on. A strip of b serves all of them in turn.
template <int64_t kRows, int64_t kVectors>
void MultiplyStrips(const Gemm& p, const int64_t* lines, Span rows, int64_t first = 0) {
  const auto* a = static_cast<const float*>(p.a.data);
  const auto* b = static_cast<const float*>(p.b.data);
  for (; first + kVectors * kLanes <= p.columns; first += kVectors * kLanes) {
    for (int64_t i = rows.begin; i < rows.end; i += kRows)
      MultiplyInRegisters<kRows, kVectors>(p, lines, a + i * p.a.row_stride, b + first,
                                           p.c + i * p.c_row_stride + first, p.c_row_stride);
  }
  if constexpr (kVectors > 1) {
    MultiplyStrips<kRows, kVectors / 2>(p, lines, rows, first);
  } else if (const int64_t bytes = (p.columns - first) * sizeof(float); bytes > 0) {
    std::array<float, kRows * kLanes> last{};
    for (int64_t i = rows.begin; i < rows.end; i += kRows) {
      const Loop up{kRows, p.c_row_stride * int64_t{sizeof(float)}, kVector};
      auto* c = reinterpret_cast<Byte*>(p.c + i * p.c_row_stride + first);
      auto* held = reinterpret_cast<Byte*>(last.data());
      const auto copy = [bytes](const Byte* from, Byte* to) HWY_ATTR { CopyShort(from, to, bytes); };
      if (p.adds) ForEachRow(c, held, up, copy);
      MultiplyInRegisters<kRows, 1>(p, lines, a + i * p.a.row_stride, b + first, last.data(), kLanes);
      ForEachRow(held, c, {kRows, up.to_step, up.from_step}, copy);
    }
  }
}

// Few rows take more vectors, so that enough sums are under way.
template <int64_t kRows = kTileRows - 1>
void MultiplyLastRows(const Gemm& p, const int64_t* lines, Span rows) {
  if constexpr (kRows > 0) {
    if (rows.size() < kRows) return MultiplyLastRows<kRows - 1>(p, lines, rows);
    MultiplyStrips<kRows, (kRows <= 2 && kTileRows > 2 ? 8 / kRows : kTileVectors)>(p, lines, rows);
  }
}

void MultiplyTile(const Gemm& gemm, const int64_t* b_lines) {
  constexpr int64_t kMostDepth = 320;
  constexpr int64_t kRowsAtOnce = 144;
  const int64_t depth_at_once = EqualPart(gemm.depth, kMostDepth);
  const int64_t whole_rows = gemm.rows - gemm.rows % kTileRows;
  std::array<int64_t, kMostDepth> own_lines;
  Gemm p = gemm;
  for (int64_t k = 0; k < gemm.depth; k += depth_at_once, p.adds = true) {
    p.depth = std::min(depth_at_once, gemm.depth - k);
    p.a.data = static_cast<const float*>(gemm.a.data) + k * gemm.a.column_stride;
    for (int64_t i = 0; b_lines == nullptr && i < p.depth; ++i) own_lines[i] = (k + i) * gemm.b.row_stride;
    const int64_t* lines = b_lines != nullptr ? b_lines + k : own_lines.data();
    for (int64_t i = 0; i < whole_rows; i += kRowsAtOnce)
      MultiplyStrips<kTileRows, kTileVectors>(p, lines, {i, std::min(i + kRowsAtOnce, whole_rows)});
    MultiplyLastRows(p, lines, {whole_rows, gemm.rows});
  }
}

// Some rows of a, from `first` on, with every column of b.
template <int64_t kRows, int64_t kColumns>
HWY_NOINLINE void AddDotsOfRows(const Gemm& whole, const int64_t* lines, int64_t first) {
  const Floats d;
  const Gemm p = whole;
  const float* a = static_cast<const float*>(p.a.data) + first * p.a.row_stride;
  for (int64_t at = 0; at < p.columns; at += kColumns) {
    // Past the last column, it is read again.
    std::array<const float*, kColumns> columns;
    for (int64_t j = 0; j < kColumns; ++j)
      columns[j] = static_cast<const float*>(p.b.data) + lines[std::min(at + j, p.columns - 1)];
    Vectors<hn::Vec<Floats>, kRows * kColumns> sums;
    for (auto& sum : sums) sum = hn::Zero(d);
    const auto add = [&](auto load) HWY_ATTR {
      Vectors<hn::Vec<Floats>, kRows> rows;
      for (int64_t i = 0; i < kRows; ++i) rows[i] = load(a + i * p.a.row_stride);
#pragma GCC unroll 9
      for (int64_t j = 0; j < kColumns; ++j) {
        const auto column = load(columns[j]);
#pragma GCC unroll 4
        for (int64_t i = 0; i < kRows; ++i)
          sums[i * kColumns + j] = hn::MulAdd(rows[i], column, sums[i * kColumns + j]);
      }
    };
    int64_t k = 0;
    for (; k + kLanes <= p.depth; k += kLanes)
      add([&](const float* from) HWY_ATTR { return hn::LoadU(d, from + k); });
    add([&](const float* from)
            HWY_ATTR { return hn::IfThenElseZero(hn::FirstN(d, p.depth - k), hn::LoadU(d, from + k)); });
#pragma GCC unroll 24
    for (int64_t n = 0; n < kRows * kColumns; ++n) {
      if (at + n % kColumns < p.columns)
        p.c[(first + n / kColumns) * p.c_row_stride + at + n % kColumns] +=
            hn::GetLane(hn::SumOfLanes(d, sums[n]));
    }
  }
}

void AddDots(const Gemm& gemm, const int64_t* b_lines) {
  int64_t i = 0;
#if HWY_TARGET != HWY_EMU128
  constexpr int64_t kRows = kHas32Registers ? 4 : 3;
  for (; i + kRows <= gemm.rows; i += kRows) AddDotsOfRows<kRows, kHas32Registers ? 6 : 4>(gemm, b_lines, i);
#endif
  // Nine are the taps of the usual depthwise kernel.
  for (; i < gemm.rows; ++i) AddDotsOfRows<1, HWY_TARGET == HWY_EMU128 ? 3 : 9>(gemm, b_lines, i);
}

[[gnu::flatten]] void GatherLines(const float* from, Axis planes, std::span<const int64_t> starts,
                                  int64_t length, int64_t step, float* to) {
  const Floats d;
  const auto append = [&](int64_t at_once, auto copy) HWY_ATTR {
    for (int64_t p = 0; p < planes.extent; ++p, from += planes.stride) {
      for (const int64_t start : starts) {
        int64_t j = 0;
        do {
          copy(from + start, j);
        } while ((j += at_once) < length);
        to += length;
      }
    }
  };
  if (step == 1)
    return append(kLanes, [&](const float* line, int64_t j)
                              HWY_ATTR { hn::StoreU(hn::LoadU(d, line + j), d, to + j); });
  if (step > 2) return append(1, [&](const float* line, int64_t j) HWY_ATTR { to[j] = line[j * step]; });
  append(kLanes, [&](const float* line, int64_t j) HWY_ATTR {
    hn::StoreU(hn::ConcatEven(d, hn::LoadU(d, line + 2 * j + kLanes), hn::LoadU(d, line + 2 * j)), d, to + j);
  });
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(MultiplyTile);
HWY_EXPORT(AddDots);
HWY_EXPORT(GatherLines);

void MultiplyTile(const Gemm& gemm, const int64_t* b_lines) { FH_DISPATCH(MultiplyTile)(gemm, b_lines); }
void AddDots(const Gemm& gemm, const int64_t* b_lines) { FH_DISPATCH(AddDots)(gemm, b_lines); }
void GatherLines(const float* from, Axis planes, std::span<const int64_t> starts, int64_t length,
                 int64_t step, float* to) {
  FH_DISPATCH(GatherLines)(from, planes, starts, length, step, to);
}

}  // namespace foothill::cpu
#endif
