// The discrete Fourier transform, as matmuls of real matrices.
#include <cmath>
#include <numbers>

#include "core/integers.h"
#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

DType PartOf(DType dtype) {
  return dtype == DType::kC128 ? DType::kF64 : dtype == DType::kC64 ? DType::kF32 : dtype;
}

// What part `from` of a number gives to part `to` of its product with exp(-2 pi i phase / length).
Value Twiddle(const Value& phase, int64_t length, const Value& to, const Value& from) {
  const auto quarter = static_cast<double>(length);
  const Value angle = Fmod(4 * phase + (4 + to - from) * quarter, 4 * quarter);
  // An exact zero, so that the constant term of a real signal is real.
  return Where(Equal(Fmod(angle, 2 * quarter), quarter), 0,
               Cos(AsType(angle, DType::kF64) * (std::numbers::pi / 2 / quarter)));
}

// From [n, signals, frames] to [signals, frequencies, frames, 2]. With n = p q, sample q a + b and frequency
// c + p d, it sums over a and then over b. That takes n (p + q) products, and not n n.
Value Spectra(const Value& samples, int64_t frequencies) {
  const int64_t n = samples.extent(0);
  auto q = static_cast<int64_t>(std::sqrt(n));
  while (n % q != 0) --q;
  const int64_t p = n / q;
  const int64_t signals = samples.extent(1);
  const int64_t frames = samples.extent(2);
  const int64_t blocks = CeilDiv(frequencies, p);
  const int64_t parts = IsComplexType(samples.dtype) ? 2 : 1;
  const Value x = parts == 1 ? samples : MoveAxis(BitCast(samples, PartOf(samples.dtype)), -1, 0);

  Shape shape = {p, 2, parts, p};  // [c, to, from, a]
  const auto at = [&](size_t axis) { return Coordinate(shape, axis); };
  const Value over_a = AsType(Twiddle(at(0) * at(3), p, at(1), at(2)), x.dtype);
  const Value y =
      Matmul(Reshape(over_a, {2 * p, parts * p}), Reshape(Contiguous(x), {parts * p, q * signals * frames}));
  shape = {p, blocks, 2, 2, q};  // [c, d, to, from, b]
  const Value over_b = AsType(Twiddle((at(0) + p * at(1)) * at(4), n, at(2), at(3)), x.dtype);
  const Value z = Matmul(Reshape(over_b, {p, 2 * blocks, 2 * q}), Reshape(y, {p, 2 * q, signals * frames}));

  const Value by_blocks = Transpose(Reshape(z, {p, blocks, 2, signals, frames}), {3, 1, 0, 4, 2});
  const int64_t whole = frequencies / p;
  return Concatenate({Reshape(Slice(by_blocks, 1, 0, whole), {signals, whole * p, frames, 2}),
                      Slice(Select(by_blocks, 1, blocks - 1), 1, 0, frequencies % p)},
                     1);
}

}  // namespace

FH_OPERATOR(Stft,
            ("As torch.stft, with no padding. Its C names start with acl, not with aclnn.",
             Takes(kComplex + kFloat64 + DTypeSet{DType::kF32}).NotOnOlder(), Prefix("acl"), Torch("stft")),
            (In, self, Rank(1, 2)), (OptionalIn, windowOptional), (Out, out), (Int64, nFft),
            (Int64, hopLength), (Int64, winLength), (Flag, normalized), (Flag, onesided),
            (Flag, returnComplex)) {
  const int64_t samples = self.extent(-1);
  FH_REQUIRE(
      0 < winLength && winLength <= nFft && nFft <= std::min<int64_t>(samples, 1 << 30) && hopLength > 0,
      "winLength is {}, nFft {} and hopLength {}, but they must be positive, with winLength <= nFft <= {}",
      winLength, nFft, hopLength, std::min<int64_t>(samples, 1 << 30));
  RequireShape(windowOptional, {winLength});
  FH_CHECK(IsComplexType(out.dtype) == returnComplex, kBadDType, "out is {} but returnComplex is {}",
           out.dtype, returnComplex);

  // A short window lies in the middle of its frame.
  const int64_t first = (nFft - winLength) / 2;
  const Value signals = Slice(AtLeastRank(self, 2), 1, first, samples - first);
  Value frames = MoveAxis(Unfold(signals, 1, (samples - nFft) / hopLength + 1, hopLength, winLength), -1, 0);
  if (!windowOptional.missing) frames = frames * OnAxis(windowOptional, 0, 3);
  if (normalized) frames = frames / std::sqrt(nFft);
  Value spectra = Spectra(Pad(frames, 0, first, nFft - winLength - first), onesided ? nFft / 2 + 1 : nFft);
  if (returnComplex) spectra = BitCast(AsType(spectra, PartOf(out.dtype)), out.dtype);
  Store(out, self.rank() == 1 ? Select(spectra, 0, 0) : spectra);
}

}  // namespace foothill::ops
