// A plain loop for each primitive and type, compiled, and so vectorized, for every target.
#include "backends/cpu/kernels/elementary.h"

#include "backends/cpu/kernels/arithmetic.h"
#include "backends/cpu/kernels/dispatch.h"
#include "backends/cpu/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

template <class P, class T, int kIndex>
HWY_INLINE auto ArgumentAt(const Byte* values, int64_t i) {
  return ElementAt<primitives::Argument<P, T, kIndex>>(values, i);
}

template <class P, class T, Single kSingle>
[[gnu::flatten]] void ApplyToAll(const Byte* a, const Byte* b, const Byte* c, Byte* to, int64_t count) {
  const T single = kSingle == Single::kNeither ? T() : ElementAt<T>(kSingle == Single::kFirst ? a : b, 0);
  // The result may replace an argument, but only element for element.
  FH_INDEPENDENT
#pragma GCC unroll 4
  for (int64_t i = 0; i < count; ++i) {
    if constexpr (P::kArity == 1) {
      SetElement(to, i, P::Of(ElementAt<T>(a, i)));
    } else if constexpr (P::kArity == 2) {
      SetElement(to, i,
                 P::Of(kSingle == Single::kFirst ? single : ElementAt<T>(a, i),
                       kSingle == Single::kSecond ? single : ElementAt<T>(b, i)));
    } else {
      SetElement(to, i, P::Of(ArgumentAt<P, T, 0>(a, i), ElementAt<T>(b, i), ElementAt<T>(c, i)));
    }
  }
}

template <class P, Single kSingle>
[[gnu::flatten]] void ApplyElementary(const Byte* a, const Byte* b, const Byte* /*c*/, Byte* to,
                                      int64_t count) {
  const float single =
      kSingle == Single::kNeither ? 0 : ElementAt<float>(kSingle == Single::kFirst ? a : b, 0);
  const auto at = [=](int64_t i, auto function) HWY_ATTR {
    const float x = kSingle == Single::kFirst ? single : ElementAt<float>(a, i);
    if constexpr (P::kArity == 1) return function(x);
    if constexpr (P::kArity == 2)
      return function(x, kSingle == Single::kSecond ? single : ElementAt<float>(b, i));
  };
  const auto covers = [](auto... x) HWY_ATTR { return elementary::Covers(P(), x...); };
  const auto quick = [](auto... x) HWY_ATTR { return elementary::Of(P(), x...); };
  const auto slow = [](auto... x) HWY_ATTR { return P::Of(x...); };
  int uncovered = 0;
  for (int64_t i = 0; i < count; ++i) uncovered |= at(i, covers) ? 0 : 1;
  if (uncovered != 0) {
    // Which form an element gets must not depend on its neighbours.
    for (int64_t i = 0; i < count; ++i) SetElement(to, i, at(i, covers) ? at(i, quick) : at(i, slow));
    return;
  }
  FH_INDEPENDENT
  for (int64_t i = 0; i < count; ++i) SetElement(to, i, at(i, quick));
}

template <class P, class T>
concept IsComparison = primitives::Computes<P, T> && sizeof(P::Of(T(), T())) == 1 && sizeof(T) > 1;

// Only the target that every processor has gives the loops that no vectors would speed up. VBMI helps only to
// pack bools.
template <class P, class T>
constexpr bool HasLoops() {
  const bool vectorizes =
      elementary::Has<P, T> ||
      (std::is_arithmetic_v<T> && !std::derived_from<P, primitives::FromLibrary<P::kArity>>);
  return primitives::Computes<P, T> &&
         (HWY_TARGET == HWY_STATIC_TARGET || (vectorizes && (!FH_VBMI || IsComparison<P, T>)));
}

// By Single.
template <class P, class T>
constexpr std::array<PrimitiveLoop, 3> LoopsOf() {
  if constexpr (!HasLoops<P, T>()) {
    return {};
  } else if constexpr (elementary::Has<P, T> && P::kArity == 1) {
    return {ApplyElementary<P, Single::kNeither>};
  } else if constexpr (elementary::Has<P, T>) {
    return {ApplyElementary<P, Single::kNeither>, ApplyElementary<P, Single::kFirst>,
            ApplyElementary<P, Single::kSecond>};
  } else if constexpr (P::kArity == 2) {
    return {ApplyToAll<P, T, Single::kNeither>, ApplyToAll<P, T, Single::kFirst>,
            ApplyToAll<P, T, Single::kSecond>};
  } else {
    return {ApplyToAll<P, T, Single::kNeither>};
  }
}

template <class P, class... Types>
constexpr auto LoopsByType(std::tuple<Types...>* /*types*/) {
  return std::array{LoopsOf<P, Types>()...};
}

template <class... Primitives>
constexpr auto AllLoops(std::tuple<Primitives...>* /*primitives*/) {
  return std::array{LoopsByType<Primitives>(static_cast<primitives::ComputeTypes*>(nullptr))...};
}

PrimitiveLoop FindPrimitive(size_t primitive, size_t type, Single single) {
  static constexpr auto kLoops = AllLoops(static_cast<primitives::All*>(nullptr));
  return kLoops[primitive][type][static_cast<size_t>(single)];
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(FindPrimitive);

PrimitiveLoop FindPrimitive(size_t primitive, DType dtype, Single single) {
  const size_t type =
      std::ranges::find(primitives::kComputeDTypes, dtype) - primitives::kComputeDTypes.begin();
  return FH_FIND_BEST(FindPrimitive, primitive, type, single);
}

}  // namespace foothill::cpu
#endif
