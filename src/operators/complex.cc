// Operators that make complex numbers from their parts, or take them apart.
#include <numbers>

#include "ops/declare.h"

namespace foothill::ops {

namespace {

// The real and the imaginary parts, as tensors of their own.
std::pair<Tensor, Tensor> ComplexParts(const Tensor& z) {
  const DType part = z.dtype == DType::kC128  ? DType::kF64
                     : z.dtype == DType::kC64 ? DType::kF32
                                              : DType::kF16;
  return {Seen(z, {z.origin, part, z.axes}), Seen(z, {z.origin + Width(part), part, z.axes})};
}

// A row for each frequency, and a column for each position from `first` on, of the discrete Fourier
// transform.
Tensor FourierBasis(Call& call, DType dtype, const Shape& shape, int64_t first, int64_t length) {
  const Expr phase = Coordinate(call, shape, 0) * (Coordinate(call, shape, 1) + static_cast<double>(first));
  const Expr angle = As(Fmod(phase, static_cast<double>(length)), DType::kF64) *
                     (-2 * std::numbers::pi / static_cast<double>(length));
  Tensor basis = Temporary(call, dtype, shape);
  const auto [x, y] = ComplexParts(basis);
  Store({{x, Cos(angle)}, {y, Sin(angle)}});
  return basis;
}

}  // namespace

FH_OPERATOR(Complex, ("complex", "real + imag * i.", Takes(kFloats - kBFloat16 + kFloat64)), (In, real),
            (In, imag), (Out, out, Takes(kComplex + DTypeSet{DType::kC32}))) {
  RequireSameDType(real, imag);
  const std::optional<Shape> shape = Broadcast(real.shape(), imag.shape());
  FH_REQUIRE(shape, "real has shape {}, which does not broadcast with imag's {}", real.shape(), imag.shape());
  RequireShape(out, *shape);
  const auto [x, y] = ComplexParts(out);
  AddCopy(call.plan(), *real.BroadcastTo(*shape), x);
  AddCopy(call.plan(), *imag.BroadcastTo(*shape), y);
}

FH_OPERATOR(Polar,
            ("polar", "The complex number of magnitude `input` at `angle`.", Takes({DType::kF32}).NotOn910()),
            (In, input), (In, angle), (Out, out, Takes(kComplex64))) {
  const auto [x, y] = ComplexParts(out);
  Store({{x, input * Cos(angle)}, {y, input * Sin(angle)}});
}

FH_OPERATOR(AngleV2,
            (.header = "angle_v2",
             .meaning = "The angle of x, from -pi to pi. That of a real number is 0 or pi.",
             .support = Takes(kReals - kFloat64 + kComplex64).NotOnOlder(), .odd_const = "out"),
            (In, x), (Out, out, Takes(kFloats))) {
  if (x.dtype == DType::kC64) {
    const auto [real, imaginary] = ComplexParts(x);
    return Store(out, Atan2(imaginary, real));
  }
  const Expr real = AsInexact(x);
  Store(out, Where(real >= 0, 0, Maximum(real, std::numbers::pi)));
}

FH_ACL_OPERATOR(Stft,
                ("stft", "As torch.stft, with no padding. Its C names start with acl, not with aclnn.",
                 Takes(kComplex + kFloat64 + DTypeSet{DType::kF32}).NotOnOlder()),
                (In, self), (OptionalIn, windowOptional), (Out, out), (Int64, nFft), (Int64, hopLength),
                (Int64, winLength), (Flag, normalized), (Flag, onesided), (Flag, returnComplex)) {
  RequireRank(self, 1, 2);
  const int64_t samples = self.axes.back().extent;
  FH_REQUIRE(
      0 < winLength && winLength <= nFft && nFft <= std::min<int64_t>(samples, 1 << 30) && hopLength > 0,
      "winLength is {}, nFft {} and hopLength {}, but they must be positive, with winLength <= nFft <= {}",
      winLength, nFft, hopLength, std::min<int64_t>(samples, 1 << 30));
  RequireShape(windowOptional, {winLength});
  FH_CHECK(kComplex.contains(out.dtype) == returnComplex, kBadDType, "out is {} but returnComplex is {}",
           out.dtype, returnComplex);
  const int64_t frames = (samples - nFft) / hopLength + 1;
  Shape shape = self.shape();
  shape.back() = onesided ? nFft / 2 + 1 : nFft;
  const Shape matrix = {shape.back(), winLength};
  shape.push_back(frames);
  if (!returnComplex) shape.push_back(2);
  RequireShape(out, shape);
  if (out.empty()) return;

  // A short window lies in the middle of its frame.
  const int64_t first = (nFft - winLength) / 2;
  const DType dtype = Promoted(self.dtype, DType::kC64);
  Expr weighted = FourierBasis(call, dtype, matrix, first, nFft) * (normalized ? 1 / std::sqrt(nFft) : 1);
  if (!windowOptional.missing) weighted = As(weighted * windowOptional, dtype);
  const size_t last = self.rank() - 1;
  View columns = self.Slice(last, first, winLength);
  columns.axes.push_back(self.Slice(last, 0, frames, hopLength).axes.back());
  const auto times_columns = [&](View rows) {
    if (self.rank() == 2) rows.axes.insert(0, {self.extent(0), 0});
    return KeptProduct(call, rows, columns);
  };
  // A real signal makes two real products, which are far quicker.
  const Tensor weights = Kept(weighted);
  const auto [x, y] = self.dtype == dtype ? ComplexParts(times_columns(weights))
                                          : std::pair(times_columns(ComplexParts(weights).first),
                                                      times_columns(ComplexParts(weights).second));
  const auto part = [&](int64_t i) {
    View view = out.Slice(out.rank() - 1, i, 1);
    view.axes.pop_back();
    return Seen(out, view);
  };
  const auto [real, imaginary] = returnComplex ? ComplexParts(out) : std::pair(part(0), part(1));
  AddCopy(call.plan(), x, real);
  AddCopy(call.plan(), y, imaginary);
}

}  // namespace foothill::ops
