// Kernels that write one row at a time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/kernels/rows.cc"
#include <hwy/foreach_target.h>

#include "cpu/kernels/dispatch.h"
#include "cpu/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

template <class Copy>
HWY_INLINE void ForEachCell(const Block& block, Copy copy) {
  const auto [from, to, rows, columns] = block;
  for (int64_t r = 0; r < rows.count; ++r) {
    const Byte* source = from + r * rows.from_step;
    Byte* target = to + r * rows.to_step;
#pragma GCC unroll 4
    for (int64_t c = 0; c < columns.count; ++c)
      copy(source + c * columns.from_step, target + c * columns.to_step);
  }
}

// Finds the size class of `run` outside the loops, so that a cell is one or two moves with no branch.
template <int64_t kSize>
void CopyCells(const Block& block, int64_t run) {
  if constexpr (kSize > 64) {
    ForEachCell(block, [run](const Byte* from, Byte* to) HWY_ATTR { CopyLong(from, to, run); });
  } else if (run == kSize) {
    ForEachCell(block, [](const Byte* from, Byte* to) HWY_ATTR { CopyExactly<kSize>(from, to); });
  } else if (run <= 2 * kSize - (kSize < 64 ? 1 : 0)) {
    ForEachCell(block, [run](const Byte* from, Byte* to) HWY_ATTR { CopyEnds<kSize>(from, to, run); });
  } else {
    CopyCells<2 * kSize>(block, run);
  }
}

void CopyBlock(const Block& block, int64_t run) {
  constexpr int64_t kShortLoop = 8;
  const bool swap = run < 64 && block.columns.count < std::min(kShortLoop, block.rows.count);
  CopyCells<1>(swap ? Block{block.from, block.to, block.columns, block.rows} : block, run);
}

void StreamRows(const Byte* from, Byte* to, const Loop& rows, int64_t bytes) {
  constexpr int64_t kLine = 64;
  ForEachCell({from, to, rows, {1, 0, 0}}, [bytes](const Byte* source, Byte* target) HWY_ATTR {
    // Only whole lines are streamed: memory would have to read a partial one back.
    int64_t i = std::min(-reinterpret_cast<intptr_t>(target) & (kLine - 1), bytes);
    if (i > 0) CopyBytes(source, target, i);
    for (; i + kLine <= bytes; i += kLine) {
      for (int64_t j = i; j < i + kLine; j += kVector)
        hn::Stream(LoadBytes<kVector>(source + j), BytesTag<kVector>(), target + j);
    }
    if (i < bytes) CopyBytes(source + i, target + i, bytes - i);
  });
}

// Calls visit with the width as a constant.
template <class Visit>
HWY_INLINE void WithWidth(int64_t width, Visit visit) {
  if (width == 16) return visit(std::integral_constant<int64_t, 16>());
  WithLane(width, [&](auto lane) HWY_ATTR { visit(std::integral_constant<int64_t, sizeof(lane)>()); });
}

// A run that does not divide the vector: each store advances by the whole copies that it holds.
void TileOddRuns(const Block& block, int64_t run, int64_t bytes) {
  HWY_ALIGN std::array<uint8_t, kShuffle> lanes;
  for (int64_t i = 0, lane = 0; i < kShuffle; ++i, lane = lane + 1 == run ? 0 : lane + 1)
    lanes[i] = static_cast<uint8_t>(lane);
  const auto indices = LoadBytes<kShuffle>(lanes.data());
  const int64_t advance = kShuffle / run * run;
  ForEachCell(block, [&](const Byte* from, Byte* to) HWY_ATTR {
#if FH_VBMI
    const auto pattern = Permute({_mm512_maskz_loadu_epi8(FirstBits(run), from)}, indices);
#else
    CopyShort(from, lanes.data(), run);
    const auto pattern = Permute(LoadBytes<kShuffle>(lanes.data()), indices);
#endif
    int64_t i = 0;
    for (; i + kShuffle <= bytes; i += advance) StoreBytes(pattern, to + i);
    if (i < bytes) StoreFirst(pattern, to + i, bytes - i);
  });
}

void TileRows(const Byte* from, Byte* to, const Loop& rows, int64_t run, int64_t bytes) {
  const Block block{from, to, rows, {1, 0, 0}};
  if (run > kMaxWidth || kMaxWidth % run != 0) return TileOddRuns(block, run, bytes);
  WithWidth(run, [&](auto width) HWY_ATTR {
    ForEachCell(block, [bytes](const Byte* source, Byte* target) HWY_ATTR {
      FillBytes<decltype(width)::value>(Splat<decltype(width)::value>(source), target, bytes);
    });
  });
}

template <int64_t kWidth>
void PadRowsOf(const Byte* from, Byte* to, const Loop rows, const Segments& segments, const Byte* constant) {
  const auto write = [constant](const Segment& segment, const Byte* row, Byte* target) HWY_ATTR {
    const int64_t bytes = segment.count * kWidth;
    const Byte* first = row + segment.first * kWidth;
    if (segment.source == Segment::Source::kForward) {
      CopyBytes(first, target, bytes);
    } else if (segment.source == Segment::Source::kBackward) {
      for (int64_t i = 0; i < bytes; i += kWidth) CopyExactly<kWidth>(first - i, target + i);
    } else {
      FillBytes<kWidth>(Splat<kWidth>(segment.source == Segment::Source::kRepeated ? first : constant),
                        target, bytes);
    }
    return target + bytes;
  };
  // Local copies, one for each place: the stores cannot alias them, and each has branches of its own to
  // predict.
  const size_t count = segments.size();
  const Segment first = segments[0];
  const Segment second = segments[std::min<size_t>(1, count - 1)];
  const Segment third = segments[count - 1];
  for (int64_t r = 0; r < rows.count; ++r) {
    const Byte* row = from + r * rows.from_step;
    Byte* target = write(first, row, to + r * rows.to_step);
    if (count > 1) target = write(second, row, target);
    if (count > 2) write(third, row, target);
  }
}

void PadRows(const Byte* from, Byte* to, const Loop& rows, const Segments& segments, int64_t width,
             const Byte* constant) {
  WithWidth(width,
            [&](auto w) HWY_ATTR { PadRowsOf<decltype(w)::value>(from, to, rows, segments, constant); });
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(CopyBlock);
HWY_EXPORT(StreamRows);
HWY_EXPORT(TileRows);
HWY_EXPORT(PadRows);

void CopyBlock(const Block& block, int64_t run) { FH_DISPATCH(CopyBlock)(block, run); }

void StreamRows(const Byte* from, Byte* to, const Loop& rows, int64_t bytes) {
  FH_DISPATCH(StreamRows)(from, to, rows, bytes);
}

void TileRows(const Byte* from, Byte* to, const Loop& rows, int64_t run, int64_t bytes) {
  FH_DISPATCH(TileRows)(from, to, rows, run, bytes);
}

void PadRows(const Byte* from, Byte* to, const Loop& rows, const Segments& segments, int64_t width,
             const Byte* constant) {
  FH_DISPATCH(PadRows)(from, to, rows, segments, width, constant);
}

}  // namespace foothill::cpu
#endif
