// Elements at computed offsets.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/kernels/indices.cc"
#include <hwy/foreach_target.h>

#include "cpu/kernels/arithmetic.h"
#include "cpu/kernels/dispatch.h"
#include "cpu/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

void CountUp(int64_t first, int64_t step, int64_t count, Byte* to) {
  for (int64_t i = 0; i < count; ++i, first += step) SetElement(to, i, first);
}

bool IndicesToOffsets(const Byte* __restrict indices, const Byte* __restrict before, int64_t count, Axis axis,
                      Byte* __restrict to) {
  const auto extent = static_cast<uint64_t>(axis.extent);
  uint64_t signs = 0;
  for (int64_t i = 0; i < count; ++i) {
    const auto given = ElementAt<int64_t>(indices, i);
    const uint64_t index = given + (given < 0 ? extent : 0);
    signs |= index | (extent - 1 - index);
    SetElement(to, i, index * axis.stride + (before != nullptr ? ElementAt<uint64_t>(before, i) : 0));
  }
  return signs >> 63 == 0;
}

// Calls visit(from, to, position, bytes) for each cell.
template <int64_t kWidth = 1, class Visit>
HWY_INLINE void ForEachCellOfWidth(const Block block, int64_t width, Visit visit) {
  if constexpr (kWidth < kMaxWidth) {
    if (width > kWidth) return ForEachCellOfWidth<2 * kWidth>(block, width, visit);
  }
  int64_t position = 0;
  ForEachCell(block, [&](const Byte* from, Byte* to)
                         HWY_ATTR { visit(from, to, position++, std::integral_constant<size_t, kWidth>()); });
}

void FetchCells(const Block& block, const Byte* offsets, int64_t width) {
  ForEachCellOfWidth(block, width, [offsets](const Byte* from, Byte* to, int64_t i, auto bytes) HWY_ATTR {
    std::memcpy(to, from + ElementAt<int64_t>(offsets, i), bytes);
  });
}

void PutCells(const Block& block, const Byte* offsets, const Byte* conditions, int64_t width) {
  if (conditions == nullptr) {
    return ForEachCellOfWidth(block, width,
                              [offsets](const Byte* from, Byte* to, int64_t i, auto bytes) HWY_ATTR {
                                std::memcpy(to + ElementAt<int64_t>(offsets, i), from, bytes);
                              });
  }
  // A branch on the condition would often be mispredicted.
  ElementBytes unwanted;
  ForEachCellOfWidth(
      block, width,
      [=, spare = reinterpret_cast<intptr_t>(unwanted.data())](const Byte* from, Byte* to, int64_t i,
                                                               auto bytes) HWY_ATTR {
        const intptr_t wanted = reinterpret_cast<intptr_t>(to) + ElementAt<int64_t>(offsets, i);
        std::memcpy(std::bit_cast<Byte*>(spare + ((wanted - spare) & -intptr_t{conditions[i] != 0})), from,
                    bytes);
      });
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(CountUp);
HWY_EXPORT(IndicesToOffsets);
HWY_EXPORT(FetchCells);
HWY_EXPORT(PutCells);

void CountUp(int64_t first, int64_t step, int64_t count, Byte* to) {
  FH_DISPATCH(CountUp)(first, step, count, to);
}
bool IndicesToOffsets(const Byte* indices, const Byte* before, int64_t count, Axis axis, Byte* to) {
  return FH_DISPATCH(IndicesToOffsets)(indices, before, count, axis, to);
}
void FetchCells(const Block& block, const Byte* offsets, int64_t width) {
  FH_DISPATCH(FetchCells)(block, offsets, width);
}
void PutCells(const Block& block, const Byte* offsets, const Byte* conditions, int64_t width) {
  FH_DISPATCH(PutCells)(block, offsets, conditions, width);
}

}  // namespace foothill::cpu
#endif
