// Copies runs of bytes.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/kernels/rows.cc"
#include <hwy/foreach_target.h>

#include "cpu/kernels/dispatch.h"
#include "cpu/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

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
HWY_EXPORT(StreamRows);

void CopyBlock(const Block& block, int64_t run) { FH_DISPATCH(CopyBlock)(block, run); }

void StreamRows(const Byte* from, Byte* to, const Loop& rows, int64_t bytes) {
  FH_DISPATCH(StreamRows)(from, to, rows, bytes);
}

}  // namespace foothill::cpu
#endif
