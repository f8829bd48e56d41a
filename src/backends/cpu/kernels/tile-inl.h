// Fills rows with copies of a short run.
#include "backends/cpu/kernels/dispatch.h"
#include "backends/cpu/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

// kSize bytes of copies of the element at `from`.
template <int64_t kWidth, int64_t kSize>
HWY_INLINE Bytes<kSize> Splat(const Byte* from) {
  const BytesTag<kSize> d;
  if constexpr (kWidth == 16) {
    return hn::LoadDup128(d, from);
  } else {
    hwy::UnsignedFromSize<kWidth> element;
    std::memcpy(&element, from, kWidth);
    return hn::BitCast(d, hn::Set(hn::Repartition<decltype(element), decltype(d)>(), element));
  }
}

// Finds the size class of a row outside the loop, so that a short one is two stores with no branch.
template <int64_t kWidth, int64_t kSize = kWidth>
void TileElements(const Byte* from, Byte* to, const Loop& rows, int64_t bytes) {
  if constexpr (kSize > kVector) {
    ForEachRow(from, to, rows, [bytes](const Byte* source, Byte* target) HWY_ATTR {
      FillLong<kWidth>(Splat<kWidth, kVector>(source), target, bytes);
    });
  } else if (bytes <= 2 * kSize) {
    ForEachRow(from, to, rows, [bytes](const Byte* source, Byte* target) HWY_ATTR {
      const auto splat = Splat<kWidth, kSize>(source);
      StoreBytes(splat, target);
      StoreBytes(splat, target + bytes - kSize);
    });
  } else {
    TileElements<kWidth, 2 * kSize>(from, to, rows, bytes);
  }
}

// A run of more than kHalf bytes and less than twice that. Its two ends are loaded into each block of a
// vector, and shuffled into a pattern. Each store then advances by the whole copies that it holds.
template <int64_t kHalf, int64_t kSize>
void TileOddRuns(const Byte* from, Byte* to, const Loop& rows, int64_t run, int64_t bytes) {
  const auto indices_from = [run](int64_t byte) HWY_ATTR {
    std::array<uint8_t, kSize> lanes;
    for (uint8_t& lane : lanes) {
      lane = static_cast<uint8_t>(byte < kHalf ? byte : byte + 2 * kHalf - run);
      byte = byte + 1 == run ? 0 : byte + 1;
    }
    return LoadBytes<kSize>(lanes.data());
  };
  const auto whole = indices_from(0);
  const auto last = indices_from((bytes - kSize) % run);
  const int64_t advance = kSize / run * run;
  ForEachRow(from, to, rows, [=](const Byte* source, Byte* target) HWY_ATTR {
    const hn::Repartition<hwy::UnsignedFromSize<kHalf>, BytesTag<kSize>> d;
    const auto ends = hn::BitCast(
        BytesTag<kSize>(), hn::InterleaveLower(d, hn::BitCast(d, Splat<kHalf, kSize>(source)),
                                               hn::BitCast(d, Splat<kHalf, kSize>(source + run - kHalf))));
    const auto pattern = hn::TableLookupBytes(ends, whole);
#pragma GCC unroll 2
    for (int64_t i = 0; i < bytes - kSize; i += advance) StoreBytes(pattern, target + i);
    StoreBytes(hn::TableLookupBytes(ends, last), target + bytes - kSize);
  });
}

void TileRows(const Byte* from, Byte* to, const Loop& rows, int64_t run, int64_t bytes) {
  if (run == 16) return TileElements<16>(from, to, rows, bytes);
  WithLane(std::bit_floor(static_cast<uint64_t>(run)), [&](auto lane) HWY_ATTR {
    constexpr int64_t kWidth = sizeof(lane);
    if (run == kWidth) return TileElements<kWidth>(from, to, rows, bytes);
    if (bytes < kVector) return TileOddRuns<kWidth, 16>(from, to, rows, run, bytes);
    TileOddRuns<kWidth, kVector>(from, to, rows, run, bytes);
  });
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(TileRows);

void TileRows(const Byte* from, Byte* to, const Loop& rows, int64_t run, int64_t bytes) {
  FH_DISPATCH(TileRows)(from, to, rows, run, bytes);
}

}  // namespace foothill::cpu
#endif
