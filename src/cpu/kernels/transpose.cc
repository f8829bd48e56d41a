// Transposes in registers, from a table of source lines.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/kernels/transpose.cc"
#include <hwy/foreach_target.h>

#include "cpu/kernels/dispatch.h"
#include "cpu/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

using Lines = std::span<const Byte* const>;

// Every target can interleave within blocks of this many bytes.
constexpr int64_t kBlock = 16;

// Two to four lines into adjacent rows: whole vectors in, whole vectors out.
template <class T, size_t kLines>
void Interleave(Lines lines, int64_t bytes, Byte* to) {
  const hn::ScalableTag<T> d;
  std::array<const Byte*, kLines> from;
  std::copy_n(lines.begin(), kLines, from.begin());
  for (int64_t next = 0; next < bytes; next += kVector) {
    const int64_t at = std::min(next, bytes - kVector);
    const auto line = [&](size_t i) HWY_ATTR { return hn::BitCast(d, LoadBytes<kVector>(from[i] + at)); };
    T* target = reinterpret_cast<T*>(to + at * kLines);
    if constexpr (kLines == 2) hn::StoreInterleaved2(line(0), line(1), d, target);
    if constexpr (kLines == 3) hn::StoreInterleaved3(line(0), line(1), line(2), d, target);
    if constexpr (kLines == 4) hn::StoreInterleaved4(line(0), line(1), line(2), line(3), d, target);
  }
}

// Stores `bytes` of each block of the vector, `step` apart.
template <bool kWhole, class V>
HWY_INLINE void StoreBlocks(V vector, Byte* to, int64_t step, int64_t bytes) {
  constexpr int64_t kSize = hn::MaxLanes(hn::DFromV<V>());
  if constexpr (kSize > kBlock) {
    const BytesTag<kSize / 2> half;
    StoreBlocks<kWhole>(hn::LowerHalf(half, vector), to, step, bytes);
    StoreBlocks<kWhole>(hn::UpperHalf(half, vector), to + kSize / 2 / kBlock * step, step, bytes);
  } else if constexpr (kWhole) {
    StoreBytes(vector, to);
  } else {
    StoreFirst(vector, to, bytes);
  }
}

// Loads kSize bytes of a block's worth of lines and transposes each square of blocks. A perfect shuffle of
// the lines, done once for each bit of their number, does it.
template <class T, int64_t kSize, bool kWhole>
HWY_INLINE void TransposeSquares(const Byte* const* lines, int64_t at, Byte* to, int64_t to_step,
                                 int64_t bytes) {
  constexpr int64_t kSide = kBlock / sizeof(T);
  constexpr int kRounds = std::countr_zero(uint64_t{kSide});
  const hn::Repartition<T, BytesTag<kSize>> d;
  std::array<hn::Vec<decltype(d)>, kSide> square;
#pragma GCC unroll 16
  for (int64_t i = 0; i < kSide; ++i) square[i] = hn::BitCast(d, LoadBytes<kSize>(lines[i] + at));
#pragma GCC unroll 4
  for (int round = 0; round < kRounds; ++round) {
    decltype(square) mixed;
#pragma GCC unroll 8
    for (int64_t i = 0; i < kSide / 2; ++i) {
      mixed[2 * i] = hn::InterleaveLower(d, square[i], square[i + kSide / 2]);
      mixed[2 * i + 1] = hn::InterleaveUpper(d, square[i], square[i + kSide / 2]);
    }
#pragma GCC unroll 16
    for (int64_t i = 0; i < kSide; ++i) square[i] = mixed[i];
  }
#pragma GCC unroll 16
  for (int64_t i = 0; i < kSide; ++i) {
    StoreBlocks<kWhole>(hn::BitCast(BytesTag<kSize>(), square[i]), to + i * to_step, kSide * to_step, bytes);
  }
}

// The last square in each direction overlaps the one before it.
template <class T, int64_t kSize>
void TransposeLines(Lines lines, int64_t bytes, Byte* to, int64_t to_step) {
  constexpr int64_t kWidth = sizeof(T);
  constexpr int64_t kSide = kBlock / kWidth;
  const int64_t count = std::ssize(lines);
  std::array<const Byte*, kSide> padded;  // Too few lines for a square: the last stands in for the rest.
  for (int64_t i = 0; i < kSide; ++i) padded[i] = lines[std::min(i, count - 1)];

  for (int64_t next = 0; next < bytes; next += kSize) {
    const int64_t at = std::min(next, bytes - kSize);
    Byte* rows = to + at / kWidth * to_step;
    if (kSide > 2 && count < kSide) {
      TransposeSquares<T, kSize, false>(padded.data(), at, rows, to_step, count * kWidth);
      continue;
    }
    for (int64_t next_line = 0; next_line < count; next_line += kSide) {
      const int64_t line = std::min(next_line, count - kSide);
      TransposeSquares<T, kSize, true>(&lines[line], at, rows + line * kWidth, to_step, kBlock);
    }
  }
}

template <class T>
void TransposeElements(Lines lines, int64_t length, Byte* to, int64_t to_step) {
  constexpr int64_t kWidth = sizeof(T);
  const int64_t count = std::ssize(lines);
  const int64_t bytes = length * kWidth;
  if (bytes < kBlock || count == 1) {
    for (int64_t i = 0; i < count; ++i)
      CopyRows(lines[i], to + i * kWidth, {length, kWidth, to_step}, kWidth);
    return;
  }
  if (bytes < kVector) return TransposeLines<T, kBlock>(lines, bytes, to, to_step);
  if (to_step == count * kWidth && reinterpret_cast<intptr_t>(to) % kWidth == 0) {
    if (count == 2) return Interleave<T, 2>(lines, bytes, to);
    if (count == 3) return Interleave<T, 3>(lines, bytes, to);
    if (count == 4) return Interleave<T, 4>(lines, bytes, to);
  }
  TransposeLines<T, kVector>(lines, bytes, to, to_step);
}

void Transpose(Lines lines, int64_t length, int64_t width, Byte* to, int64_t to_step) {
  WithLane(width, [&](auto lane) HWY_ATTR { TransposeElements<decltype(lane)>(lines, length, to, to_step); });
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(Transpose);

void Transpose(std::span<const Byte* const> lines, int64_t length, int64_t width, Byte* to, int64_t to_step) {
  FH_DISPATCH(Transpose)(lines, length, width, to, to_step);
}

}  // namespace foothill::cpu
#endif
