// Transposes in registers, from a table of source lines.
#include "backends/cpu/kernels/dispatch.h"
#include "backends/cpu/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

using Lines = std::span<const Byte* const>;

// Every target can interleave within blocks of this many bytes.
constexpr int64_t kBlock = 16;

// Two to four lines into adjacent rows: whole vectors in, whole vectors out.
template <class T, size_t kLines, bool kStreams = false>
void Interleave(Lines lines, int64_t bytes, Byte* to) {
  const hn::ScalableTag<T> d;
  std::array<const Byte*, kLines> from;
  std::copy_n(lines.begin(), kLines, from.begin());
  const auto interleave = [&](int64_t at, Byte* rows) HWY_ATTR {
    const auto line = [&](size_t i) HWY_ATTR { return hn::BitCast(d, LoadBytes<kVector>(from[i] + at)); };
    T* target = reinterpret_cast<T*>(rows);
    if constexpr (kLines == 2) hn::StoreInterleaved2(line(0), line(1), d, target);
    if constexpr (kLines == 3) hn::StoreInterleaved3(line(0), line(1), line(2), d, target);
    if constexpr (kLines == 4) hn::StoreInterleaved4(line(0), line(1), line(2), line(3), d, target);
  };
  int64_t next = 0;
  // A few lines at a time, which the compiler keeps in registers, so that reading and writing overlap.
  for (; kStreams && next + kCacheLine <= bytes; next += kCacheLine) {
    alignas(kCacheLine) std::array<Byte, kLines * kCacheLine> rows;
#pragma GCC unroll 4
    for (int64_t i = 0; i < kCacheLine; i += kVector) interleave(next + i, &rows[i * kLines]);
#pragma GCC unroll 4
    for (size_t i = 0; i < rows.size(); i += kCacheLine) StreamLine(&rows[i], to + next * kLines + i);
  }
  for (; next < bytes; next += kVector) {
    const int64_t at = std::min(next, bytes - kVector);
    interleave(at, to + at * kLines);
  }
}

void StreamInterleaved(Lines lines, int64_t length, int64_t width, Byte* to) {
  WithLane(width, [&](auto lane) HWY_ATTR {
    using T = decltype(lane);
    (lines.size() == 2   ? Interleave<T, 2, true>
     : lines.size() == 3 ? Interleave<T, 3, true>
                         : Interleave<T, 4, true>)(lines, length * width, to);
  });
}

template <class T, int64_t kSize>
void ReverseElements(const Byte* from, Byte* to, const Loop& rows, int64_t bytes) {
  std::array<uint8_t, kSize> lanes;
  for (size_t i = 0; i < kSize; ++i) lanes[i] = (kSize - 1 - i) ^ (sizeof(T) - 1);
  const auto indices = LoadBytes<kSize>(lanes.data());
  const auto reverse = [=](const Byte* source, Byte* target, int64_t at) HWY_ATTR {
    const auto some = LoadBytes<kSize>(source + bytes - kSize - at);
    if constexpr (kSize == kBlock) {
      StoreBytes(hn::TableLookupBytes(some, indices), target + at);
    } else {
      const BytesTag<kSize> d;
      StoreBytes(hn::TableLookupBytes(hn::ReverseBlocks(d, some), hn::And(indices, hn::Set(d, kBlock - 1))),
                 target + at);
    }
  };
  ForEachRow(from, to, rows, [=](const Byte* source, Byte* target) HWY_ATTR {
    for (int64_t at = 0; at < bytes - kSize; at += kSize) reverse(source, target, at);
    reverse(source, target, bytes - kSize);
  });
}

void ReverseRows(const Byte* from, Byte* to, const Loop& rows, int64_t length, int64_t width) {
  WithLane(width, [&](auto lane) HWY_ATTR {
    using T = decltype(lane);
    (length * width >= kVector ? ReverseElements<T, kVector> : ReverseElements<T, kBlock>)(from, to, rows,
                                                                                           length * width);
  });
}

template <class T, size_t kLines>
void DeinterleaveLines(const Byte* from, int64_t bytes, std::span<Byte* const> lines) {
  const hn::ScalableTag<T> d;
  std::array<Byte*, kLines> to;
  std::copy_n(lines.begin(), kLines, to.begin());
  for (int64_t next = 0; next < bytes; next += kVector) {
    const int64_t at = std::min(next, bytes - kVector);
    const T* source = reinterpret_cast<const T*>(from + at * kLines);
    Vectors<hn::Vec<decltype(d)>, kLines> v;
    if constexpr (kLines == 2) hn::LoadInterleaved2(d, source, v[0], v[1]);
    if constexpr (kLines == 3) hn::LoadInterleaved3(d, source, v[0], v[1], v[2]);
    if constexpr (kLines == 4) hn::LoadInterleaved4(d, source, v[0], v[1], v[2], v[3]);
    for (size_t i = 0; i < kLines; ++i) StoreBytes(hn::BitCast(BytesTag<kVector>(), v[i]), to[i] + at);
  }
}

void Deinterleave(const Byte* from, int64_t length, int64_t width, std::span<Byte* const> lines) {
  const int64_t count = std::ssize(lines);
  if (length * width < kVector || reinterpret_cast<intptr_t>(from) % width != 0) {
    for (int64_t i = 0; i < count; ++i)
      CopyRows(from + i * width, lines[i], {length, count * width, width}, width);
    return;
  }
  WithLane(width, [&](auto lane) HWY_ATTR {
    using T = decltype(lane);
    (count == 2   ? DeinterleaveLines<T, 2>
     : count == 3 ? DeinterleaveLines<T, 3>
                  : DeinterleaveLines<T, 4>)(from, length * width, lines);
  });
}

// One block from each of kSize / kBlock lines that are `apart` from each other.
template <int64_t kSize>
HWY_INLINE Bytes<kSize> LoadBlocks(const Byte* const* lines, int64_t apart, int64_t at) {
  if constexpr (kSize == kBlock) {
    return LoadBytes<kBlock>(*lines + at);
  } else {
    return hn::Combine(BytesTag<kSize>(), LoadBytes<kBlock>(lines[apart] + at),
                       LoadBytes<kBlock>(*lines + at));
  }
}

// Transposes one block of as many lines as a vector of kSize has elements, and calls store(row, vector) on
// each row in turn. A perfect shuffle of the lines, done once for each bit of their number, does it.
template <class T, int64_t kSize, class Store>
HWY_INLINE void TransposeSquares(const Byte* const* lines, int64_t at, Store store) {
  constexpr int64_t kSide = kBlock / sizeof(T);
  constexpr int kRounds = std::countr_zero(uint64_t{kSide});
  const hn::Repartition<T, BytesTag<kSize>> d;
  Vectors<hn::Vec<decltype(d)>, kSide> square;
#pragma GCC unroll 16
  for (int64_t i = 0; i < kSide; ++i) square[i] = hn::BitCast(d, LoadBlocks<kSize>(lines + i, kSide, at));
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
  for (int64_t i = 0; i < kSide; ++i) store(i, hn::BitCast(BytesTag<kSize>(), square[i]));
}

// Uses up whole cache lines of some lines before it goes on to the next ones, since they may all compete for
// one set of the cache. The last square in each direction overlaps the one before it.
template <class T, int64_t kSize>
void TransposeLines(Lines lines, int64_t bytes, Byte* to, int64_t to_step) {
  constexpr int64_t kWidth = sizeof(T);
  constexpr int64_t kAcross = kSize / kWidth;
  const int64_t count = std::ssize(lines);
  constexpr int64_t kStretch = 4 * kCacheLine;
  for (int64_t begin = 0; begin < bytes; begin += kStretch) {
    const int64_t end = std::min(begin + kStretch, bytes);
    for (int64_t next_line = 0; next_line < count; next_line += kAcross) {
      const int64_t line = std::min(next_line, count - kAcross);
      std::array<const Byte*, kAcross> some;
#pragma GCC unroll 32
      for (int64_t i = 0; i < kAcross; ++i) some[i] = lines[line + i];
      // No processor follows so many streams by itself.
      for (int64_t at = 0; bytes >= kStretch && at < end - begin; at += kCacheLine) {
        for (const Byte* source : some) __builtin_prefetch(source + end + at, 0, 2);
      }
      const auto transpose = [&](int64_t at, Byte* row) HWY_ATTR {
        TransposeSquares<T, kSize>(some.data(), at, [&](int64_t /*row*/, auto vector) HWY_ATTR {
          StoreBytes(vector, row);
          row += to_step;
        });
        return row;
      };
      Byte* row = to + begin / kWidth * to_step + line * kWidth;
      int64_t at = begin;
      for (; at + kBlock <= end; at += kBlock) row = transpose(at, row);
      if (at < end) transpose(end - kBlock, row - (at + kBlock - end) / kWidth * to_step);
    }
  }
}

// Too few lines for a square: the last stands in for the rest. Where rows are adjacent, each store may spill
// into those that are yet to be written.
template <class T>
void TransposeFewLines(Lines lines, int64_t bytes, Byte* to, int64_t to_step) {
  constexpr int64_t kWidth = sizeof(T);
  std::array<const Byte*, kBlock / kWidth> padded;
  for (size_t i = 0; i < padded.size(); ++i) padded[i] = lines[std::min(i, lines.size() - 1)];
  const int64_t row_bytes = std::clamp<int64_t>(std::ssize(lines) * kWidth, 1, kBlock);
  for (int64_t next = 0; next < bytes; next += kBlock) {
    const int64_t at = std::min(next, bytes - kBlock);
    Byte* corner = to + at / kWidth * to_step;
    if (to_step == row_bytes && at + 2 * kBlock <= bytes) {
      TransposeSquares<T, kBlock>(padded.data(), at, [=](int64_t row, auto vector) HWY_ATTR {
        StoreBytes(vector, corner + row * to_step);
      });
    } else {
      std::array<Byte, kBlock * kBlock / kWidth> square;
      TransposeSquares<T, kBlock>(padded.data(), at, [&](int64_t row, auto vector) HWY_ATTR {
        StoreBytes(vector, &square[row * kBlock]);
      });
      CopyRows(square.data(), corner, {kBlock / kWidth, kBlock, to_step}, row_bytes);
    }
  }
}

template <class T>
void TransposeElements(Lines lines, int64_t length, Byte* to, int64_t to_step) {
  constexpr int64_t kWidth = sizeof(T);
  constexpr int64_t kPair = std::min(2 * kBlock, kVector);
  const int64_t count = std::ssize(lines);
  const int64_t bytes = length * kWidth;
  if (bytes < kBlock || count == 1) {
    for (int64_t i = 0; i < count; ++i)
      CopyRows(lines[i], to + i * kWidth, {length, kWidth, to_step}, kWidth);
    return;
  }
  if (bytes >= kVector && to_step == count * kWidth && reinterpret_cast<intptr_t>(to) % kWidth == 0) {
    if (count == 2) return Interleave<T, 2>(lines, bytes, to);
    if (count == 3) return Interleave<T, 3>(lines, bytes, to);
    if (count == 4) return Interleave<T, 4>(lines, bytes, to);
  }
  if (count * kWidth >= kPair) return TransposeLines<T, kPair>(lines, bytes, to, to_step);
  if (count * kWidth >= kBlock) return TransposeLines<T, kBlock>(lines, bytes, to, to_step);
  TransposeFewLines<T>(lines, bytes, to, to_step);
}

void Transpose(Lines lines, int64_t length, int64_t width, Byte* to, int64_t to_step) {
  WithLane(width, [&](auto lane) HWY_ATTR { TransposeElements<decltype(lane)>(lines, length, to, to_step); });
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(Deinterleave);
HWY_EXPORT(ReverseRows);
HWY_EXPORT(StreamInterleaved);
HWY_EXPORT(Transpose);

void ReverseRows(const Byte* from, Byte* to, const Loop& rows, int64_t length, int64_t width) {
  FH_DISPATCH(ReverseRows)(from, to, rows, length, width);
}

void StreamInterleaved(std::span<const Byte* const> lines, int64_t length, int64_t width, Byte* to) {
  FH_DISPATCH(StreamInterleaved)(lines, length, width, to);
}

void Deinterleave(const Byte* from, int64_t length, int64_t width, std::span<Byte* const> lines) {
  FH_DISPATCH(Deinterleave)(from, length, width, lines);
}

void Transpose(std::span<const Byte* const> lines, int64_t length, int64_t width, Byte* to, int64_t to_step) {
  FH_DISPATCH(Transpose)(lines, length, width, to, to_step);
}

}  // namespace foothill::cpu
#endif
