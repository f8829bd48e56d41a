// Copies runs that indices pick.
#include "backends/cpu/kernels/dispatch.h"
#include "backends/cpu/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

bool AllBelow(const Integers& indices, int64_t extent) {
  // The sign bit is set by an index below 0, and by the distance to the last index from one above it.
  const auto scan = [=](auto lane, int64_t step) HWY_ATTR {
    const Integers all{indices.data, indices.size, step, sizeof(lane)};
    uint64_t signs = 0;
    for (int64_t i = 0; i < all.size; ++i) {
      const auto index = static_cast<uint64_t>(all.Read<decltype(lane)>(i));
      signs |= index | (extent - 1 - index);
    }
    return signs >> 63 == 0;
  };
  if (indices.width == 4) return indices.step == 4 ? scan(int32_t{}, 4) : scan(int32_t{}, indices.step);
  return indices.step == 8 ? scan(int64_t{}, 8) : scan(int64_t{}, indices.step);
}

void GatherRuns(const Byte* from, Byte* to, const Loop& rows, const Gather& gather, const Integers& indices) {
  constexpr int64_t kBatch = 256;
  const int64_t from_step = gather.picks.from_step;
  const int64_t to_step = gather.picks.to_step;
  const int64_t picked_step = gather.scatters ? to_step : from_step;
  const auto last = static_cast<uint64_t>(gather.extent - 1);
  std::array<int64_t, kBatch> offsets;
  for (int64_t done = 0; done < indices.size; done += kBatch) {
    const int64_t count = std::min(kBatch, indices.size - done);
    for (int64_t i = 0; i < count; ++i)
      offsets[i] = static_cast<int64_t>(std::min<uint64_t>(indices[done + i], last)) * picked_step;
    if (rows.count == 1) {
      for (int64_t i = 0; i < count; ++i) __builtin_prefetch((gather.scatters ? to : from) + offsets[i]);
    }
    WithCopy(gather.run, [=, &offsets, scatters = gather.scatters](auto copy) HWY_ATTR {
      for (int64_t r = 0; r < rows.count; ++r) {
        const Byte* source = from + r * rows.from_step + (scatters ? done * from_step : 0);
        Byte* target = to + r * rows.to_step + (scatters ? 0 : done * to_step);
        if (scatters) {
          for (int64_t i = 0; i < count; ++i) copy(source + i * from_step, target + offsets[i]);
        } else {
#pragma GCC unroll 4
          for (int64_t i = 0; i < count; ++i) copy(source + offsets[i], target + i * to_step);
        }
      }
    });
  }
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(AllBelow);
HWY_EXPORT(GatherRuns);

bool AllBelow(const Integers& indices, int64_t extent) { return FH_DISPATCH(AllBelow)(indices, extent); }
void GatherRuns(const Byte* from, Byte* to, const Loop& rows, const Gather& gather, const Integers& indices) {
  FH_DISPATCH(GatherRuns)(from, to, rows, gather, indices);
}

}  // namespace foothill::cpu
#endif
