// The work of attention on one row of scores.
#include <numbers>

#include "backends/cpu/kernels/arithmetic.h"
#include "backends/cpu/kernels/dispatch.h"
#include "backends/cpu/kernels/widen-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

constexpr float kHidden = -std::numeric_limits<float>::infinity();

float BiasScores(float* __restrict scores, int64_t count, const ScoreBias& bias) {
  const auto [seen, shift, shift_scale, mask] = bias;
  for (int64_t j = seen.begin; shift != nullptr && j < seen.end; ++j) scores[j] += shift[j] * shift_scale;
  for (int64_t j = seen.begin; mask != nullptr && j < seen.end; ++j)
    scores[j] = mask[j] != 0 ? kHidden : scores[j];
  std::fill(scores, scores + seen.begin, kHidden);
  std::fill(scores + seen.end, scores + RoundUp(count, kWidestVector), kHidden);
  const Floats d;
  auto greatest = hn::Set(d, kHidden);
  for (int64_t j = 0; j < count; j += kLanes) greatest = hn::Max(greatest, hn::LoadU(d, scores + j));
  return hn::GetLane(hn::MaxOfLanes(d, greatest));
}

// For x up to 0. What would be subnormal, and so slow in the products that follow, is 0.
HWY_INLINE hn::Vec<Floats> ExpOfNegative(hn::Vec<Floats> x) {
  constexpr float kLeast = -80;
  constexpr float kShift = 0x1.8p23F + 127;  // A sum with it has the exponent's bits at its end.
  constexpr float kLn2High = 0x1.62e4p-1;    // So short that its product is exact.
  constexpr float kLn2Low = std::numbers::ln2 - kLn2High;
  const Floats d;
  const auto shifted = hn::MulAdd(x, hn::Set(d, std::numbers::log2e_v<float>), hn::Set(d, kShift));
  const auto whole = hn::Sub(shifted, hn::Set(d, kShift));
  const auto rest = hn::NegMulAdd(whole, hn::Set(d, kLn2Low), hn::NegMulAdd(whole, hn::Set(d, kLn2High), x));
  auto series = hn::Set(d, 1.F / 5040);
  for (const float factor : {1.F / 720, 1.F / 120, 1.F / 24, 1.F / 6, 1.F / 2, 1.F, 1.F})
    series = hn::MulAdd(series, rest, hn::Set(d, factor));
  const auto power = hn::BitCast(d, hn::ShiftLeft<23>(hn::BitCast(Words(), shifted)));
  return hn::Mul(hn::IfThenZeroElse(hn::Lt(x, hn::Set(d, kLeast)), series),
                 hn::IfThenZeroElse(hn::Lt(x, hn::Set(d, kLeast)), power));
}

float Exponentiate(float* scores, int64_t count, float greatest) {
  const Floats d;
  auto sum = hn::Zero(d);
#pragma GCC unroll 2
  for (int64_t j = 0; j < count; j += kLanes) {
    const auto powers = ExpOfNegative(hn::Sub(hn::LoadU(d, scores + j), hn::Set(d, greatest)));
    hn::StoreU(powers, d, scores + j);
    sum = hn::Add(sum, powers);
  }
  return hn::GetLane(hn::SumOfLanes(d, sum));
}

void ScaleFloats(float* values, int64_t count, float factor) {
  for (int64_t j = 0; j < count; ++j) values[j] *= factor;
}

void DropFloats(float* values, int64_t count, const Byte* bits, int64_t first_bit) {
  const Floats d;
  std::array<uint32_t, kLanes> lanes;
  for (int64_t j = 0; j < kLanes; ++j) lanes[j] = 1U << j;
  const int64_t last = (first_bit + count - 1) / 8;
  for (int64_t j = 0, bit = first_bit; j < count; j += kLanes, bit += kLanes) {
    const auto byte = [&](int64_t i)
                          HWY_ATTR { return uint32_t{bits[std::min(bit / 8 + i, last)]} << 8 * i; };
    const auto word = hn::Set(Words(), (byte(0) | byte(1) | byte(2)) >> bit % 8);
    const auto keeps = hn::RebindMask(d, hn::TestBit(word, hn::LoadU(Words(), lanes.data())));
    hn::StoreU(hn::IfThenElseZero(keeps, hn::LoadU(d, values + j)), d, values + j);
  }
}

void SoftmaxSlopes(float* __restrict slopes, const float* __restrict weights, int64_t count, float scale,
                   float mean) {
  for (int64_t j = 0; j < count; ++j) slopes[j] = (slopes[j] * scale - mean) * weights[j];
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(BiasScores);
HWY_EXPORT(Exponentiate);
HWY_EXPORT(ScaleFloats);
HWY_EXPORT(DropFloats);
HWY_EXPORT(SoftmaxSlopes);

float BiasScores(float* scores, int64_t count, const ScoreBias& bias) {
  return FH_DISPATCH(BiasScores)(scores, count, bias);
}
float Exponentiate(float* scores, int64_t count, float greatest) {
  return FH_DISPATCH(Exponentiate)(scores, count, greatest);
}
void ScaleFloats(float* values, int64_t count, float factor) {
  FH_DISPATCH(ScaleFloats)(values, count, factor);
}
void DropFloats(float* values, int64_t count, const Byte* bits, int64_t first_bit) {
  FH_DISPATCH(DropFloats)(values, count, bits, first_bit);
}
void SoftmaxSlopes(float* slopes, const float* weights, int64_t count, float scale, float mean) {
  FH_DISPATCH(SoftmaxSlopes)(slopes, weights, count, scale, mean);
}

}  // namespace foothill::cpu
#endif
