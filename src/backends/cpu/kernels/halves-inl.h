// Converts between float32 and the two 16-bit floats, bit for bit as core/small_float.h does.
#include "plan/primitives.h"

#include "backends/cpu/kernels/arithmetic.h"
#include "backends/cpu/kernels/dispatch.h"
#include "backends/cpu/kernels/widen-inl.h"
#include "core/integers.h"
#include "core/small_float.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

// kConvert gives kCount elements at a time. The last, partial vector goes through buffers.
template <int64_t kFromWidth, int64_t kToWidth, auto kConvert, int64_t kCount = kLanes>
void ConvertVectors(const Byte* from, Byte* to, int64_t count) {
  const auto convert = [](const Byte* source, Byte* target) HWY_ATTR {
    StoreBytes(hn::BitCast(BytesTag<kCount * kToWidth>(), kConvert(source)), target);
  };
  const int64_t whole = count / kCount * kCount;
  ForEachRow(from, to, {count / kCount, kCount * kFromWidth, kCount * kToWidth},
             [=](const Byte* source, Byte* target) HWY_ATTR {
               // With this much arithmetic, the processor cannot load far enough ahead by itself.
               for (int64_t i = 0; i < kCount * kFromWidth; i += kCacheLine)
                 __builtin_prefetch(source + 2 * kKiB + i);
               convert(source, target);
             });
  if (whole == count) return;
  std::array<Byte, kCount * kFromWidth> source{};
  std::array<Byte, kVector> target;
  std::memcpy(source.data(), from + whole * kFromWidth, (count - whole) * kFromWidth);
  convert(source.data(), target.data());
  std::memcpy(to + whole * kToWidth, target.data(), (count - whole) * kToWidth);
}

// Of two vectors. Highway 1.0's own conversion truncates.
HWY_INLINE auto NarrowToBFloat(const Byte* from) {
  const hn::Repartition<uint16_t, Words> halves;
  const auto round = [halves](const Byte* source) HWY_ATTR {
    const Words d;
    const auto bits = hn::BitCast(d, LoadBytes<kVector>(source));
    const auto odd = hn::And(hn::ShiftRight<16>(bits), hn::Set(d, 1));
    const auto rounded = hn::Add(hn::Add(bits, hn::Set(d, 0x7FFF)), odd);
    const auto is_nan = hn::RebindMask(d, hn::IsNaN(hn::BitCast(Floats(), bits)));
    return hn::BitCast(halves, hn::IfThenElse(is_nan, hn::Or(bits, hn::Set(d, kFloatQuietNan)), rounded));
  };
  return hn::ConcatOdd(halves, round(from + kVector), round(from));
}

#if FH_NATIVE_HALVES
HWY_INLINE auto NarrowToHalf(const Byte* from) {
  return hn::DemoteTo(HalfFloats(), hn::BitCast(Floats(), LoadBytes<kVector>(from)));
}
#endif

// kNarrow takes kCount floats. A single argument is a float already.
template <class P, ScalarSide kScalar, auto kWiden, auto kNarrow, int64_t kCount>
[[gnu::flatten]] void ApplyToHalves(const Byte* a, const Byte* b, const Byte* /*c*/, Byte* to,
                                    int64_t count) {
  const float single = kScalar == ScalarSide::kSecond ? ElementAt<float>(b, 0) : 0;
  const auto apply = [single](const Byte* left, const Byte* right, Byte* target) HWY_ATTR {
    alignas(kVector) std::array<float, kCount> results;
    for (int64_t i = 0; i < kCount; i += kLanes) {
      const auto x = kWiden(left + 2 * i);
      const auto y = kScalar == ScalarSide::kSecond ? hn::Set(Floats(), single) : kWiden(right + 2 * i);
      hn::Store(std::same_as<P, primitives::Add> ? hn::Add(x, y) : hn::Mul(x, y), Floats(), &results[i]);
    }
    StoreBytes(hn::BitCast(BytesTag<2 * kCount>(), kNarrow(reinterpret_cast<const Byte*>(results.data()))),
               target);
  };
  const int64_t whole = count / kCount * kCount * 2;
  for (int64_t at = 0; at < whole; at += 2 * kCount)
    apply(a + at, kScalar == ScalarSide::kSecond ? b : b + at, to + at);
  if (whole == 2 * count) return;
  std::array<std::array<Byte, 2 * kCount>, 3> last{};
  std::memcpy(last[0].data(), a + whole, 2 * count - whole);
  if (kScalar != ScalarSide::kSecond) std::memcpy(last[1].data(), b + whole, 2 * count - whole);
  apply(last[0].data(), last[1].data(), last[2].data());
  std::memcpy(to + whole, last[2].data(), 2 * count - whole);
}

template <class P, ScalarSide kScalar>
PrimitiveLoop HalfLoopOf(DType dtype) {
  if (dtype == DType::kBF16) return ApplyToHalves<P, kScalar, WidenBFloat, NarrowToBFloat, 2 * kLanes>;
#if FH_NATIVE_HALVES
  if (dtype == DType::kF16) return ApplyToHalves<P, kScalar, WidenHalf, NarrowToHalf, kLanes>;
#endif
  return nullptr;
}

PrimitiveLoop FindHalfPrimitive(size_t primitive, DType dtype, bool has_single) {
  const auto find = [=]<class P>(P /*primitive*/) HWY_ATTR {
    return has_single ? HalfLoopOf<P, ScalarSide::kSecond>(dtype)
                      : HalfLoopOf<P, ScalarSide::kNeither>(dtype);
  };
  if (primitive == primitives::IndexOf<primitives::Add>()) return find(primitives::Add());
  return primitive == primitives::IndexOf<primitives::Multiply>() ? find(primitives::Multiply()) : nullptr;
}

ConvertLoop FindHalfConverter(DType from, DType to) {
  using enum DType;
  if (from == kBF16 && to == kF32) return ConvertVectors<2, 4, WidenBFloat>;
  if (from == kF32 && to == kBF16) return ConvertVectors<4, 2, NarrowToBFloat, 2 * kLanes>;
#if FH_NATIVE_HALVES
  if (from == kF16 && to == kF32) return ConvertVectors<2, 4, WidenHalf>;
  if (from == kF32 && to == kF16) return ConvertVectors<4, 2, NarrowToHalf>;
#endif
  return nullptr;
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(FindHalfConverter);
HWY_EXPORT(FindHalfPrimitive);

PrimitiveLoop FindHalfPrimitive(size_t primitive, DType dtype, bool has_single) {
  return FH_DISPATCH(FindHalfPrimitive)(primitive, dtype, has_single);
}

ConvertLoop FindHalfConverter(DType from, DType to) { return FH_DISPATCH(FindHalfConverter)(from, to); }

}  // namespace foothill::cpu
#endif
