// Copies runs that indices pick.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/kernels/gather.cc"
#include <hwy/foreach_target.h>

#include "cpu/kernels/dispatch.h"
#include "cpu/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

bool AllBelow(const Integers& indices, int64_t extent) {
  // The sign bit is set by an index below 0, and by the distance to the last position from one above it.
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

void GatherRuns(const Byte* from, Byte* to, const Gather& gather, const Integers& indices, int64_t to_step) {
  constexpr int64_t kBatch = 256;
  const int64_t from_step = gather.picks.from_step;
  const int64_t picked_step = gather.scatters ? to_step : from_step;
  const auto last = static_cast<uint64_t>(gather.extent - 1);
  std::array<int64_t, kBatch> offsets;
  for (int64_t done = 0; done < indices.size; done += kBatch) {
    const int64_t count = std::min(kBatch, indices.size - done);
    for (int64_t i = 0; i < count; ++i)
      offsets[i] = static_cast<int64_t>(std::min<uint64_t>(indices[done + i], last)) * picked_step;
    for (int64_t i = 0; i < count; ++i) __builtin_prefetch((gather.scatters ? to : from) + offsets[i]);
    WithCopy(gather.run, [=, &offsets, scatters = gather.scatters](auto copy) HWY_ATTR {
      if (scatters) {
        for (int64_t i = 0; i < count; ++i) copy(from + (done + i) * from_step, to + offsets[i]);
      } else {
        for (int64_t i = 0; i < count; ++i) copy(from + offsets[i], to + (done + i) * to_step);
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
void GatherRuns(const Byte* from, Byte* to, const Gather& gather, const Integers& indices, int64_t to_step) {
  FH_DISPATCH(GatherRuns)(from, to, gather, indices, to_step);
}

}  // namespace foothill::cpu
#endif
