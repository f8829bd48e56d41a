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

template <class P, class T, ScalarSide kScalar>
[[gnu::flatten]] void ApplyToAll(const Byte* a, const Byte* b, const Byte* c, Byte* to, int64_t count) {
  const T single =
      kScalar == ScalarSide::kNeither ? T() : ElementAt<T>(kScalar == ScalarSide::kFirst ? a : b, 0);
  // The result may replace an argument, but only element for element.
  FH_INDEPENDENT
#pragma GCC unroll 4
  for (int64_t i = 0; i < count; ++i) {
    if constexpr (P::kArity == 1) {
      SetElement(to, i, P::Of(ElementAt<T>(a, i)));
    } else if constexpr (P::kArity == 2) {
      SetElement(to, i,
                 P::Of(kScalar == ScalarSide::kFirst ? single : ElementAt<T>(a, i),
                       kScalar == ScalarSide::kSecond ? single : ElementAt<T>(b, i)));
    } else {
      SetElement(to, i, P::Of(ArgumentAt<P, T, 0>(a, i), ElementAt<T>(b, i), ElementAt<T>(c, i)));
    }
  }
}

template <class P, ScalarSide kScalar>
[[gnu::flatten]] void ApplyElementary(const Byte* a, const Byte* b, const Byte* /*c*/, Byte* to,
                                      int64_t count) {
  const float single =
      kScalar == ScalarSide::kNeither ? 0 : ElementAt<float>(kScalar == ScalarSide::kFirst ? a : b, 0);
  const auto at = [=](int64_t i, auto function) HWY_ATTR {
    const float x = kScalar == ScalarSide::kFirst ? single : ElementAt<float>(a, i);
    if constexpr (P::kArity == 1) return function(x);
    if constexpr (P::kArity == 2)
      return function(x, kScalar == ScalarSide::kSecond ? single : ElementAt<float>(b, i));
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

// By ScalarSide.
template <class P, class T>
constexpr std::array<PrimitiveLoop, 3> LoopsOf() {
  if constexpr (!HasLoops<P, T>()) {
    return {};
  } else if constexpr (elementary::Has<P, T> && P::kArity == 1) {
    return {ApplyElementary<P, ScalarSide::kNeither>};
  } else if constexpr (elementary::Has<P, T>) {
    return {ApplyElementary<P, ScalarSide::kNeither>, ApplyElementary<P, ScalarSide::kFirst>,
            ApplyElementary<P, ScalarSide::kSecond>};
  } else if constexpr (P::kArity == 2) {
    return {ApplyToAll<P, T, ScalarSide::kNeither>, ApplyToAll<P, T, ScalarSide::kFirst>,
            ApplyToAll<P, T, ScalarSide::kSecond>};
  } else {
    return {ApplyToAll<P, T, ScalarSide::kNeither>};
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

PrimitiveLoop FindPrimitive(size_t primitive, size_t type, ScalarSide scalar) {
  static constexpr auto kLoops = AllLoops(static_cast<primitives::All*>(nullptr));
  return kLoops[primitive][type][static_cast<size_t>(scalar)];
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(FindPrimitive);

PrimitiveLoop FindPrimitive(size_t primitive, DType dtype, ScalarSide scalar) {
  const size_t type =
      std::ranges::find(primitives::kComputeDTypes, dtype) - primitives::kComputeDTypes.begin();
  return FH_FIND_BEST(FindPrimitive, primitive, type, scalar);
}

}  // namespace foothill::cpu
#endif
