// Sums counts, and writes the runs of indices that they stand for.
#include "backends/cpu/kernels/dispatch.h"
#include "backends/cpu/kernels/simd-inl.h"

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
  constexpr int64_t kPerVector = kVector / sizeof(T);
  if (counts.step != sizeof(T)) return SumExactly<T>(counts);
  const hn::ScalableTag<std::make_unsigned_t<T>> d;
  auto sums = hn::Zero(d);
  auto bits = hn::Zero(d);
  const int64_t whole = counts.size / kPerVector * kPerVector;
  for (int64_t i = 0; i < whole; i += kPerVector) {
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
  if (int64_t sum = 0; counts.step == 0)
    return __builtin_mul_overflow(counts[0], counts.size, &sum) ? -1 : sum;
  return counts.width == 4 ? Sum<int32_t>(counts) : Sum<int64_t>(counts);
}

// Counts are clamped as they are read, so that no store strays even if a faulty program changes them
// meanwhile.
template <class T>
class RunWriter {
 public:
  static constexpr int64_t kWidth = sizeof(T);

  HWY_INLINE RunWriter(const Integers& counts, RunCursor cursor, Byte* to, int64_t to_step, int64_t length)
      : counts_(counts), cursor_(cursor), to_(to), to_step_(to_step), remaining_(length) {}

  template <int64_t kBurst>
  HWY_INLINE RunCursor Write() && {
    for (FinishRun(); remaining_ > 0 && cursor_.index + 1 < counts_.size; FinishRun()) {
      if (FH_AVX512 && kBurst == 16 && to_step_ == kWidth && counts_.step == kWidth) WriteOnes();
      if (to_step_ == kWidth) WriteBursts<kBurst>();
      cursor_.left = counts_.Read<T>(++cursor_.index);
    }
    return cursor_;
  }

  // For runs of several lines. Each iteration stores kBurst bytes of the index, and steps to the next index
  // by arithmetic, since a branch at the end of each run would be mispredicted.
  template <int64_t kBurst>
  HWY_INLINE RunCursor WriteInPieces() && {
    const hn::ScalableTag<T> d;
    int64_t index = cursor_.index;
    auto left = static_cast<uint64_t>(cursor_.left);
    Byte* to = to_;
    for (const Byte* end = to + remaining_ * kWidth; end - to >= kBurst && index + 1 < counts_.size;) {
      const auto indices = hn::BitCast(BytesTag<kVector>(), hn::Set(d, static_cast<T>(index)));
      const uint64_t next = counts_.Read<T>(index + 1);
#pragma GCC unroll 8
      for (int64_t at = 0; at < kBurst; at += kVector) StoreBytes(indices, to + at);
      const uint64_t ends = -static_cast<uint64_t>(left <= kBurst / kWidth);
      to += std::min<uint64_t>(left, kBurst / kWidth) * kWidth;
      left = (next & ends) | ((left - kBurst / kWidth) & ~ends);
      index -= static_cast<int64_t>(ends);
    }
    MoveTo(index, to);
    cursor_.left = static_cast<int64_t>(left);
    return std::move(*this).template Write<kBurst>();
  }

 private:
  HWY_INLINE void FinishRun() {
    const auto count = static_cast<int64_t>(std::min<uint64_t>(cursor_.left, remaining_));
    const auto index = static_cast<T>(cursor_.index);
    if (to_step_ == kWidth && count * kWidth >= kVector) {
      FillLong<kWidth>(hn::BitCast(BytesTag<kVector>(), hn::Set(hn::ScalableTag<T>(), index)), to_ + at_,
                       count * kWidth);
    } else {
      for (int64_t i = 0; i < count; ++i) std::memcpy(to_ + at_ + i * to_step_, &index, kWidth);
    }
    cursor_.left -= count;
    remaining_ -= count;
    at_ += count * to_step_;
  }

  // While the counts are 0 or 1, they are a mask over a vector of indices. Only AVX-512 compresses quickly.
  HWY_INLINE void WriteOnes() {
    constexpr int64_t kPerVector = kVector / kWidth;
    const hn::ScalableTag<T> d;
    int64_t next = cursor_.index + 1;
    Byte* to = to_ + at_;
    Byte* const end = to + remaining_ * kWidth;
    for (auto indices = hn::Iota(d, static_cast<T>(next));
         next + kPerVector < counts_.size && end - to >= kVector; next += kPerVector) {
      const auto some = hn::BitCast(d, LoadBytes<kVector>(counts_.data + next * kWidth));
      if (!hn::AllTrue(d, hn::Eq(hn::ShiftRight<1>(some), hn::Zero(d)))) break;
      const auto ones = hn::Ne(some, hn::Zero(d));
      StoreBytes(hn::BitCast(BytesTag<kVector>(), hn::Compress(indices, ones)), to);
      to += hn::CountTrue(d, ones) * kWidth;
      indices = hn::Add(indices, hn::Set(d, kPerVector));
    }
    MoveTo(next - 1, to);
  }

  HWY_INLINE void MoveTo(int64_t index, const Byte* to) {
    cursor_.index = index;
    remaining_ -= (to - to_ - at_) / kWidth;
    at_ = to - to_;
  }

  // Stores kBurst bytes of each index and advances by its count: the next run overwrites the excess, and no
  // branch depends on a typical count. It stops before a longer run, and before the last one.
  template <int64_t kBurst>
  HWY_INLINE void WriteBursts() {
    constexpr int64_t kStore = std::min(kBurst, kVector);
    // Loads that come before the stores cannot be held up by them, wherever the two arrays lie.
    constexpr int64_t kBatch = kBurst <= 32 ? 8 : 2;
    const hn::Repartition<T, BytesTag<kStore>> d;
    int64_t next = cursor_.index + 1;
    auto indices = hn::Set(d, static_cast<T>(next));
    Byte* to = to_ + at_;
    Byte* const end = to + remaining_ * kWidth;
    const auto write_batch = [&]() HWY_ATTR {
      std::array<T, kBatch> batch;
#pragma GCC unroll 8
      for (int64_t i = 0; i < kBatch; ++i) batch[i] = counts_.Read<T>(next + i);
#pragma GCC unroll 8
      for (const T count : batch) {
        if (HWY_UNLIKELY(count > kBurst / kWidth)) return false;
        for (int64_t at = 0; at < kBurst; at += kStore)
          StoreBytes(hn::BitCast(BytesTag<kStore>(), indices), to + at);
        to += count * kWidth;
        indices = hn::Add(indices, hn::Set(d, 1));
        ++next;
      }
      return true;
    };
    while (next + kBatch < counts_.size && end - to >= kBatch * kBurst && write_batch()) {
    }
    MoveTo(next - 1, to);
  }

  const Integers counts_;
  RunCursor cursor_;
  Byte* const to_;
  const int64_t to_step_;
  int64_t at_ = 0;
  int64_t remaining_;
};

void WriteRuns(const Integers& counts, int64_t mean, RunCursor& cursor, Byte* to, int64_t to_step,
               int64_t length) {
  const int64_t longest = 2 * mean * counts.width;
  const auto write = [&](auto lane) HWY_ATTR {
    const auto writer = [&]() HWY_ATTR {
      return RunWriter<decltype(lane)>(counts, cursor, to, to_step, length);
    };
    if (256 < longest && longest <= 2 * kKiB && to_step == counts.width)
      return writer().template WriteInPieces<256>();
    return longest <= 16    ? writer().template Write<16>()
           : longest <= 32  ? writer().template Write<32>()
           : longest <= 72  ? writer().template Write<64>()
           : longest <= 144 ? writer().template Write<128>()
                            : writer().template Write<256>();
  };
  cursor = counts.width == 4 ? write(uint32_t{}) : write(uint64_t{});
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(SumCounts);
HWY_EXPORT(WriteRuns);

int64_t SumCounts(const Integers& counts) { return FH_DISPATCH(SumCounts)(counts); }

void WriteRuns(const Integers& counts, int64_t mean, RunCursor& cursor, Byte* to, int64_t to_step,
               int64_t length) {
  FH_DISPATCH(WriteRuns)(counts, mean, cursor, to, to_step, length);
}

}  // namespace foothill::cpu
#endif
