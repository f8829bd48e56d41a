// Copies runs of bytes.
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/kernels/rows.cc"
#include <hwy/foreach_target.h>

#include "core/integers.h"
#include "cpu/kernels/dispatch.h"
#include "cpu/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

// The C library knows if this processor can write whole lines without reading them first, which no vector
// store does. Some that can are very slow at it unless both ends are aligned alike.
void CopyPages(const Byte* from, Byte* to, int64_t bytes) {
  if ((reinterpret_cast<uintptr_t>(from) ^ reinterpret_cast<uintptr_t>(to)) % kCacheLine != 0)
    return CopyLong(from, to, bytes);
  std::memmove(to, from, bytes);
}

void CopyBlock(const Block& block, int64_t run) {
  if (run >= 8 * kKiB)
    return ForEachCell(block, [run](const Byte* from, Byte* to) HWY_ATTR { CopyPages(from, to, run); });
  constexpr int64_t kShortLoop = 8;
  const bool swap = run < 64 && block.columns.count < std::min(kShortLoop, block.rows.count);
  const Block cells = swap ? Block{block.from, block.to, block.columns, block.rows} : block;
  WithCopy(run, [&](auto copy) HWY_ATTR { ForEachCell(cells, copy); });
}

void CopyLines(std::span<const Byte* const> lines, int64_t length, int64_t run, Byte* to, int64_t to_step) {
  WithCopy(run, [=](auto copy) HWY_ATTR {
    for (int64_t i = 0; i < length; ++i) {
      Byte* target = to + i * to_step;
#pragma GCC unroll 4
      for (const Byte* line : lines) copy(line + i * run, std::exchange(target, target + run));
    }
  });
}

void CopyNest(std::span<const Loop> loops, int64_t run, const Byte* from, Byte* to) {
  constexpr size_t kPlainLoops = 3;
  if (loops.size() > kPlainLoops) {
    for (int64_t i = 0; i < loops[0].count; ++i)
      CopyNest(loops.subspan(1), run, from + i * loops[0].from_step, to + i * loops[0].to_step);
    return;
  }
  const auto loop = [&](size_t level) {
    return level < loops.size() ? loops[loops.size() - 1 - level] : Loop{1, 0, 0};
  };
  const auto repeat = [](const Loop steps, const Byte* source, Byte* target, auto body) HWY_ATTR {
    for (int64_t left = steps.count;; source += steps.from_step, target += steps.to_step) {
      body(source, target);
      if (--left == 0) return;
    }
  };
  const size_t longer = loop(1).count > loop(0).count ? 1 : 0;
  WithCopy(run, [&, inner = loop(longer), middle = loop(1 - longer)](auto copy) HWY_ATTR {
    repeat(loop(2), from, to, [=](const Byte* plane, Byte* to_plane) HWY_ATTR {
      repeat(middle, plane, to_plane,
             [=](const Byte* row, Byte* to_row) HWY_ATTR { repeat(inner, row, to_row, copy); });
    });
  });
}

void StreamRows(const Byte* from, Byte* to, const Loop& rows, int64_t bytes) {
  ForEachRow(from, to, rows, [bytes](const Byte* source, Byte* target) HWY_ATTR {
    // Only whole lines are streamed: memory would have to read a partial one back.
    int64_t i = std::min(-reinterpret_cast<intptr_t>(target) & (kCacheLine - 1), bytes);
    if (i > 0) CopyBytes(source, target, i);
    for (; i + kCacheLine <= bytes; i += kCacheLine) {
      for (int64_t j = i; j < i + kCacheLine; j += kVector)
        hn::Stream(LoadBytes<kVector>(source + j), BytesTag<kVector>(), target + j);
    }
    if (i < bytes) CopyBytes(source + i, target + i, bytes - i);
  });
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(CopyBlock);
HWY_EXPORT(CopyLines);
HWY_EXPORT(CopyNest);
HWY_EXPORT(StreamRows);

void CopyBlock(const Block& block, int64_t run) { FH_DISPATCH(CopyBlock)(block, run); }
void CopyNest(std::span<const Loop> loops, int64_t run, const Byte* from, Byte* to) {
  FH_DISPATCH(CopyNest)(loops, run, from, to);
}
void CopyLines(std::span<const Byte* const> lines, int64_t length, int64_t run, Byte* to, int64_t to_step) {
  FH_DISPATCH(CopyLines)(lines, length, run, to, to_step);
}

void StreamRows(const Byte* from, Byte* to, const Loop& rows, int64_t bytes) {
  FH_DISPATCH(StreamRows)(from, to, rows, bytes);
}

}  // namespace foothill::cpu
#endif
