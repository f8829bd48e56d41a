// Combines values. The order of each sum depends only on the rectangles that it is given.
#include "plan/combiners.h"

#include "backends/cpu/kernels/arithmetic.h"
#include "backends/cpu/kernels/dispatch.h"
#include "backends/cpu/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

template <class T>
constexpr int64_t kLanesOf = kVector / sizeof(T);

template <class T>
HWY_INLINE auto LoadLanes(const Byte* values, int64_t i) {
  return hn::BitCast(hn::ScalableTag<T>(), LoadBytes<kVector>(values + i * sizeof(T)));
}

// Combines a row of at least four vectors, as far as it has whole ones. Four chains hide the latency.
template <class T, class Combine>
HWY_INLINE auto ReduceLanes(const Byte* values, int64_t count, Combine combine) {
  constexpr int64_t kStep = kLanesOf<T>;
  Vectors<hn::Vec<hn::ScalableTag<T>>, 4> chains;
  for (int64_t c = 0; c < 4; ++c) chains[c] = LoadLanes<T>(values, c * kStep);
  int64_t i = 4 * kStep;
  for (; i + 4 * kStep <= count; i += 4 * kStep) {
    for (int64_t c = 0; c < 4; ++c) chains[c] = combine(chains[c], LoadLanes<T>(values, i + c * kStep));
  }
  for (; i + kStep <= count; i += kStep) chains[0] = combine(chains[0], LoadLanes<T>(values, i));
  return combine(combine(chains[0], chains[1]), combine(chains[2], chains[3]));
}

template <class T>
HWY_INLINE void TakeRow(Summer<T>& sum, const Byte* values, int64_t count, int64_t /*first*/) {
  int64_t i = 0;
  if constexpr (std::floating_point<T>) {
    // So few go into a lane that its own type is precise enough.
    constexpr int64_t kBlock = 64 * kLanesOf<T>;
    while (count - i >= 4 * kLanesOf<T>) {
      const int64_t some = std::min(kBlock, count - i) / kLanesOf<T> * kLanesOf<T>;
      const auto sums =
          ReduceLanes<T>(values + i * sizeof(T), some, [](auto a, auto b) HWY_ATTR { return hn::Add(a, b); });
      sum.Take(hn::GetLane(hn::SumOfLanes(hn::ScalableTag<T>(), sums)), 0);
      i += some;
    }
  }
  for (; i < count; ++i) sum.Take(ElementAt<T>(values, i), 0);
}

template <class T>
HWY_INLINE void TakeRow(Multiplier<T>& product, const Byte* values, int64_t count, int64_t /*first*/) {
  // Enough chains to fill some vectors.
  constexpr int64_t kChains = 32;
  int64_t i = 0;
  if (std::floating_point<T> && count >= 2 * kChains) {
    std::array<Multiplier<T>, kChains> chains;
    for (; i + kChains <= count; i += kChains) {
      for (int64_t c = 0; c < kChains; ++c) chains[c].Take(ElementAt<T>(values, i + c), 0);
    }
    for (const Multiplier<T>& chain : chains) product.Merge(chain);
  }
  for (; i < count; ++i) product.Take(ElementAt<T>(values, i), 0);
}

template <class T>
HWY_INLINE void TakeRow(Maximizer<T>& max, const Byte* values, int64_t count, int64_t /*first*/) {
  int64_t i = 0;
  if constexpr (std::floating_point<T>) {
    if (count >= 4 * kLanesOf<T>) {
      const hn::ScalableTag<T> d;
      // Processors differ in what their maximum makes of a NaN.
      auto has_nan = hn::FirstN(d, 0);
      const auto greatest = ReduceLanes<T>(values, count, [&has_nan](auto a, auto b) HWY_ATTR {
        has_nan = hn::Or(has_nan, hn::Or(hn::IsNaN(a), hn::IsNaN(b)));
        return hn::Max(a, b);
      });
      max.Take(hn::AllFalse(d, has_nan) ? hn::GetLane(hn::MaxOfLanes(d, greatest))
                                        : std::numeric_limits<T>::quiet_NaN(),
               0);
      i = count / kLanesOf<T> * kLanesOf<T>;
    }
  }
  for (; i < count; ++i) max.Take(ElementAt<T>(values, i), 0);
}

// Most parts of a long row do not have its maximum, and need no search.
template <class T>
HWY_INLINE void TakeRow(MaxFinder<T>& finder, const Byte* values, int64_t count, int64_t first) {
  int64_t i = 0;
  if (count >= 4 * kLanesOf<T>) {
    Maximizer<T> row;
    TakeRow(row, values, count, 0);
    if (!Beats(row.best, finder.best)) return;
    const hn::ScalableTag<T> d;
    for (; row.best == row.best && i + kLanesOf<T> <= count; i += kLanesOf<T>) {
      const intptr_t lane = hn::FindFirstTrue(d, hn::Eq(LoadLanes<T>(values, i), hn::Set(d, row.best)));
      if (lane >= 0) return finder.Take(row.best, first + i + lane);
    }
  }
  for (; i < count; ++i) finder.Take(ElementAt<T>(values, i), first + i);
}

template <class A>
void Clear(Byte* accumulators, int64_t count) {
  std::fill_n(reinterpret_cast<A*>(accumulators), count, A{});
}

template <class A>
[[gnu::flatten]] void TakeRows(Byte* accumulators, const Rectangle& some) {
  const auto [values, rows, columns, first] = some;
  for (int64_t r = 0; r < rows; ++r) {
    A accumulator = reinterpret_cast<A*>(accumulators)[r];
    TakeRow(accumulator, values + r * columns * sizeof(typename A::Value), columns, first);
    reinterpret_cast<A*>(accumulators)[r] = accumulator;
  }
}

template <class A, bool kWrites>
[[gnu::flatten]] void ScanColumns(Byte* accumulators, const Rectangle& some, Byte* to) {
  const auto [values, rows, columns, first] = some;
  A* all = reinterpret_cast<A*>(accumulators);
  for (int64_t r = 0; r < rows; ++r) {
    FH_INDEPENDENT
    for (int64_t c = 0; c < columns; ++c) {
      all[c].Take(ElementAt<typename A::Value>(values, r * columns + c), first + r);
      if constexpr (kWrites) SetElement(to, r * columns + c, all[c].Result());
    }
  }
}

template <class A>
[[gnu::flatten]] void TakeColumns(Byte* accumulators, const Rectangle& some) {
  Rectangle rest = some;
  if constexpr (std::same_as<A, Summer<float>>) {
    // A few floats need no wider type.
    const int64_t columns = some.columns;
    for (; rest.rows >= Reducer::kRowsAtOnce;
         rest.rows -= Reducer::kRowsAtOnce, rest.values += Reducer::kRowsAtOnce * columns * sizeof(float)) {
      FH_INDEPENDENT
      for (int64_t c = 0; c < columns; ++c) {
        float sum = 0;
        for (int64_t r = 0; r < Reducer::kRowsAtOnce; ++r)
          sum += ElementAt<float>(rest.values, r * columns + c);
        reinterpret_cast<A*>(accumulators)[c].Take(sum, 0);
      }
    }
  }
  ScanColumns<A, false>(accumulators, rest, nullptr);
}

template <class A>
[[gnu::flatten]] void ScanRows(Byte* accumulators, const Rectangle& some, Byte* to) {
  using T = typename A::Value;
  const auto [values, rows, columns, first] = some;
  for (int64_t r = 0; r < rows; ++r) {
    A sum = reinterpret_cast<A*>(accumulators)[r];
    int64_t i = r * columns;
    if constexpr (std::same_as<A, Summer<float>>) {
      // Each group waits only for one addition of the group before.
      for (; i + 4 <= (r + 1) * columns; i += 4) {
        double partial = 0;
        for (int64_t j = i; j < i + 4; ++j) {
          partial = j == i ? ElementAt<T>(values, j) : partial + ElementAt<T>(values, j);
          SetElement(to, j, static_cast<T>(sum.parts[0] + partial));
        }
        sum.Take(partial, 0);
      }
    }
    for (; i < (r + 1) * columns; ++i) {
      sum.Take(ElementAt<T>(values, i), 0);
      SetElement(to, i, sum.Result());
    }
    reinterpret_cast<A*>(accumulators)[r] = sum;
  }
}

template <class A>
void Merge(Byte* accumulators, const Byte* later, int64_t count) {
  for (int64_t i = 0; i < count; ++i)
    reinterpret_cast<A*>(accumulators)[i].Merge(reinterpret_cast<const A*>(later)[i]);
}

template <class A>
void Finish(const Byte* accumulators, int64_t count, Byte* to) {
  for (int64_t i = 0; i < count; ++i) SetElement(to, i, reinterpret_cast<const A*>(accumulators)[i].Result());
}

template <class A>
constexpr Reducer kReducer = {sizeof(A), Clear<A>, TakeRows<A>, TakeColumns<A>,
                              nullptr,   nullptr,  Merge<A>,    Finish<A>};

template <class A>
constexpr Reducer kScanner = {
    sizeof(A), Clear<A>, TakeRows<A>, TakeColumns<A>, ScanRows<A>, ScanColumns<A, true>, Merge<A>, Finish<A>};

template <class T>
const Reducer* ReducerOf(Combiner combiner, [[maybe_unused]] bool gives_index) {
  if constexpr (std::totally_ordered<T>) {
    if (combiner == Combiner::kMax) return gives_index ? &kReducer<MaxFinder<T>> : &kScanner<Maximizer<T>>;
  }
  return combiner == Combiner::kSum ? &kScanner<Summer<T>> : &kScanner<Multiplier<T>>;
}

// Only the target that every processor has gives that of the rare types.
const Reducer* FindReducer(Combiner combiner, DType dtype, bool gives_index) {
  if (dtype == DType::kF32) return ReducerOf<float>(combiner, gives_index);
  if (dtype == DType::kF64) return ReducerOf<double>(combiner, gives_index);
  if (dtype == DType::kI64) return ReducerOf<int64_t>(combiner, gives_index);
  if (dtype == DType::kI32) return ReducerOf<int32_t>(combiner, gives_index);
#if HWY_TARGET == HWY_STATIC_TARGET
  return dtype == DType::kU64 ? ReducerOf<uint64_t>(combiner, gives_index)
                              : ReducerOf<std::complex<double>>(combiner, gives_index);
#else
  return nullptr;
#endif
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(FindReducer);

const Reducer& FindReducer(Combiner combiner, DType dtype, bool gives_index) {
  return *FH_FIND_BEST(FindReducer, combiner, dtype, gives_index);
}

}  // namespace foothill::cpu
#endif
