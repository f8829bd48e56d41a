// Elements at computed offsets.
#include "backends/cpu/kernels/arithmetic.h"
#include "backends/cpu/kernels/dispatch.h"
#include "backends/cpu/kernels/simd-inl.h"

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

// Calls visit(from, to, offsets, bytes) for each row.
template <int64_t kWidth = 1, class Visit>
HWY_INLINE void ForEachRowOfWidth(const Block block, const Byte* offsets, int64_t width, Visit visit) {
  if constexpr (kWidth < kMaxWidth) {
    if (width > kWidth) return ForEachRowOfWidth<2 * kWidth>(block, offsets, width, visit);
  }
  for (int64_t r = 0; r < block.rows.count; ++r)
    visit(block.from + r * block.rows.from_step, block.to + r * block.rows.to_step,
          offsets + r * block.columns.count * sizeof(int64_t), std::integral_constant<size_t, kWidth>());
}

void FetchCells(const Block& block, const Byte* offsets, int64_t width) {
  ForEachRowOfWidth(
      block, offsets, width,
      [cells = block.columns](const Byte* from, Byte* to, const Byte* own, auto bytes) HWY_ATTR {
        for (int64_t i = 0; i < cells.count; ++i)
          std::memcpy(to + i * cells.to_step, from + i * cells.from_step + ElementAt<int64_t>(own, i), bytes);
      });
}

// As bits, for up to 64 bools.
HWY_INLINE uint64_t TrueOnes(const Byte* conditions, int64_t count) {
  uint64_t bits = 0;
  int64_t i = 0;
  for (const BytesTag<kVector> d; i + kVector <= count; i += kVector) {
    uint64_t some = 0;
    hn::StoreMaskBits(d, hn::Ne(LoadBytes<kVector>(conditions + i), hn::Zero(d)),
                      reinterpret_cast<uint8_t*>(&some));
    bits |= some << i;
  }
  for (; i < count; ++i) bits |= uint64_t{conditions[i] != 0} << i;
  return bits;
}

void PutCells(const Block& block, const Byte* offsets, const Byte* conditions, int64_t width) {
  ForEachRowOfWidth(
      block, offsets, width,
      [=, cells = block.columns](const Byte* from, Byte* to, const Byte* own, auto bytes) HWY_ATTR {
        const auto put = [=](int64_t i) HWY_ATTR {
          std::memcpy(to + i * cells.to_step + ElementAt<int64_t>(own, i), from + i * cells.from_step, bytes);
        };
        for (int64_t i = 0; conditions == nullptr && i < cells.count; ++i) put(i);
        // A branch for each condition would often be mispredicted.
        for (int64_t i = 0; conditions != nullptr && i < cells.count; i += 64) {
          const Byte* some = conditions + (own - offsets) / sizeof(int64_t) + i;
          for (uint64_t bits = TrueOnes(some, std::min<int64_t>(cells.count - i, 64)); bits != 0;
               bits &= bits - 1)
            put(i + std::countr_zero(bits));
        }
      });
}

void AddRows(const Block& block, RowNumbers from_offsets, RowNumbers to_offsets, RowNumbers factors) {
  const auto [from, to, rows, columns] = block;
  for (int64_t r = 0; r < rows.count; ++r) {
    const Byte* terms =
        from + r * rows.from_step + ElementAt<int64_t>(from_offsets.values, r * from_offsets.step);
    Byte* sums = to + r * rows.to_step + ElementAt<int64_t>(to_offsets.values, r * to_offsets.step);
    const auto factor = ElementAt<float>(factors.values, r * factors.step);
    FH_INDEPENDENT
    for (int64_t c = 0; c < columns.count; ++c)
      SetElement(sums, c, ElementAt<float>(sums, c) + factor * ElementAt<float>(terms, c));
  }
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
HWY_EXPORT(AddRows);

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
void AddRows(const Block& block, RowNumbers from_offsets, RowNumbers to_offsets, RowNumbers factors) {
  FH_DISPATCH(AddRows)(block, from_offsets, to_offsets, factors);
}

}  // namespace foothill::cpu
#endif
