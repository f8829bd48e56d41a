// Sums counts, and writes the runs of indices that they stand for.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/kernels/runs.cc"
#include <hwy/foreach_target.h>

#include "cpu/kernels/dispatch.h"
#include "cpu/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

template <class T>
int64_t SumExactly(const Integers& counts) {
  int64_t sum = 0;
  for (int64_t i = 0; i < counts.size; ++i) {
    const int64_t count = counts.Read<T>(i);
    if (count < 0 || __builtin_add_overflow(sum, count, &sum)) return -1;
  }
  return sum;
}

// Sums in wrapping lanes. The union of the counts' bits then shows whether one was negative or a lane could
// wrap.
template <class T>
int64_t Sum(const Integers& counts) {
  constexpr int64_t kLanes = kVector / sizeof(T);
  if (counts.step != sizeof(T)) return SumExactly<T>(counts);
  const hn::ScalableTag<std::make_unsigned_t<T>> d;
  auto sums = hn::Zero(d);
  auto bits = hn::Zero(d);
  const int64_t whole = counts.size / kLanes * kLanes;
  for (int64_t i = 0; i < whole; i += kLanes) {
    const auto some = hn::BitCast(d, LoadBytes<kVector>(counts.data + i * sizeof(T)));
    sums = hn::Add(sums, some);
    bits = hn::Or(bits, some);
  }
  const uint64_t bound = hn::GetLane(hn::MaxOfLanes(d, bits));
  if (bound > static_cast<uint64_t>(std::numeric_limits<T>::max() / (whole + 1)))
    return SumExactly<T>(counts);
  int64_t sum = SumExactly<T>(counts.Part(whole, counts.size));
  const auto rest = static_cast<int64_t>(hn::GetLane(hn::SumOfLanes(d, sums)));
  return sum < 0 || __builtin_add_overflow(sum, rest, &sum) ? -1 : sum;
}

int64_t SumCounts(const Integers& counts) {
  return counts.width == 4 ? Sum<int32_t>(counts) : Sum<int64_t>(counts);
}

// Counts are clamped as they are read, so that no store strays even if a faulty program changes them
// meanwhile.
template <class T>
class RunWriter {
 public:
  static constexpr int64_t kWidth = sizeof(T);

  HWY_INLINE RunWriter(int64_t index, Byte* to, int64_t to_step, int64_t length)
      : index_(static_cast<T>(index)), to_(to), to_step_(to_step), left_(length) {}

  HWY_INLINE void WriteOne(uint64_t wanted) {
    const auto count = static_cast<int64_t>(std::min<uint64_t>(wanted, left_));
    const auto* index = reinterpret_cast<const Byte*>(&index_);
    if (to_step_ != kWidth) {
      for (int64_t i = 0; i < count; ++i) CopyExactly<kWidth>(index, to_ + i * to_step_);
    } else if (count > 0) {
      FillBytes<kWidth>(Splat<kWidth>(index), to_, count * kWidth);
    }
    left_ -= count;
    if (left_ > 0) to_ += count * to_step_;
    ++index_;
  }

  // Stores kBurst bytes of each index and advances by its count: the next run overwrites the excess, and no
  // branch depends on a typical count. Returns how many counts it used.
  template <int64_t kBurst>
  HWY_INLINE int64_t WriteBursts(const Integers counts) {
    constexpr int64_t kStore = std::min(kBurst, kVector);
    const hn::Repartition<T, BytesTag<kStore>> d;
    auto indices = hn::Set(d, index_);
    Byte* to = to_;
    Byte* const end = to_ + left_ * kWidth;
    int64_t i = 0;
    for (; i < counts.size && end - to >= kBurst; ++i) {
      for (int64_t at = 0; at < kBurst; at += kStore)
        StoreBytes(hn::BitCast(BytesTag<kStore>(), indices), to + at);
      uint64_t count = counts.Read<T>(i);
      if (HWY_UNLIKELY(count > kBurst / kWidth)) {
        count = std::min<uint64_t>(count, (end - to) / kWidth);
        const T index = hn::GetLane(indices);
        FillBytes<kWidth>(Splat<kWidth>(reinterpret_cast<const Byte*>(&index)), to, count * kWidth);
      }
      to += count * kWidth;
      indices = hn::Add(indices, hn::Set(d, 1));
    }
    index_ += static_cast<T>(i);
    to_ = to;
    left_ = (end - to) / kWidth;
    return i;
  }

  HWY_INLINE void WriteAll(const Integers& counts) {
    int64_t i = 0;
    if (to_step_ == kWidth && counts.size > 0) {
      const int64_t twice_mean = 2 * left_ * kWidth / counts.size;
      i = twice_mean <= 16    ? WriteBursts<16>(counts)
          : twice_mean <= 32  ? WriteBursts<32>(counts)
          : twice_mean <= 72  ? WriteBursts<64>(counts)
          : twice_mean <= 144 ? WriteBursts<128>(counts)
                              : WriteBursts<256>(counts);
    }
    for (; i < counts.size && left_ > 0; ++i) WriteOne(counts.Read<T>(i));
  }

 private:
  T index_;
  Byte* to_;
  int64_t to_step_;
  int64_t left_;
};

void WriteRuns(const Integers& counts, int64_t index, int64_t first_count, Byte* to, int64_t to_step,
               int64_t length) {
  const auto write = [&](auto lane) HWY_ATTR {
    RunWriter<decltype(lane)> writer(index, to, to_step, length);
    writer.WriteOne(first_count);
    writer.WriteAll(counts);
  };
  counts.width == 4 ? write(uint32_t{}) : write(uint64_t{});
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(SumCounts);
HWY_EXPORT(WriteRuns);

int64_t SumCounts(const Integers& counts) { return FH_DISPATCH(SumCounts)(counts); }

void WriteRuns(const Integers& counts, int64_t index, int64_t first_count, Byte* to, int64_t to_step,
               int64_t length) {
  FH_DISPATCH(WriteRuns)(counts, index, first_count, to, to_step, length);
}

}  // namespace foothill::cpu
#endif
