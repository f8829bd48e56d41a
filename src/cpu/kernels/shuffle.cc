// Runs a ShuffleTable.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/kernels/shuffle.cc"
#include <hwy/foreach_target.h>

#include "cpu/kernels/dispatch.h"
#include "cpu/kernels/simd-inl.h"
#include "cpu/shuffle_table.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

int64_t ShuffleBytes() { return kShuffle; }

void ShuffleRows(const Byte* from, Byte* to, int64_t rows, const ShuffleTable& table) {
  const Loop group = table.group;
  const int64_t bytes = group.count * group.to_step;
  const ShuffleTable::Vector* vectors = table.vectors.begin();
  const uint8_t* lanes = table.lanes.data();
  const int64_t count = std::ssize(table.vectors);
  int64_t whole = count;  // The vectors after these would spill out of the group.
  while (vectors[whole - 1].to + kShuffle > bytes) --whole;

  for (int64_t next = 0; next < rows; next += group.count) {
    // The last group starts early, and writes some rows again.
    const int64_t row = std::min(next, rows - group.count);
    const Byte* source = from + row * group.from_step;
    Byte* target = to + row * group.to_step;
    const auto shuffled = [&](int64_t i) HWY_ATTR {
      return Permute(LoadBytes<kShuffle>(source + vectors[i].from),
                     LoadBytes<kShuffle>(lanes + i * kShuffle));
    };
#pragma GCC unroll 4
    for (int64_t i = 0; i < whole; ++i) StoreBytes(shuffled(i), target + vectors[i].to);
    for (int64_t i = whole; i < count; ++i)
      StoreFirst(shuffled(i), target + vectors[i].to, bytes - vectors[i].to);
  }
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(ShuffleBytes);
HWY_EXPORT(ShuffleRows);

int64_t ShuffleBytes() { return FH_DISPATCH(ShuffleBytes)(); }

void ShuffleRows(const Byte* from, Byte* to, int64_t rows, const ShuffleTable& table) {
  FH_DISPATCH(ShuffleRows)(from, to, rows, table);
}

}  // namespace foothill::cpu
#endif
