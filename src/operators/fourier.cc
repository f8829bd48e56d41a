// The discrete Fourier transform, as products of real matrices.
#include <numbers>

#include "core/integers.h"
#include "operators/schema/declare.h"

namespace foothill::ops {

namespace {

// As real numbers, with one more axis for the parts of each element. A real element has one part.
View WithParts(View z) {
  const bool is_complex = kComplex.contains(z.dtype);
  if (is_complex) z.dtype = z.dtype == DType::kC128 ? DType::kF64 : DType::kF32;
  z.axes.push_back({is_complex ? 2 : 1, z.width()});
  return z;
}

// What part `from` of a number gives to part `to` of its product with exp(-2 pi i phase / length).
Expr Rotation(const Expr& phase, int64_t length, const Expr& to, const Expr& from) {
  const auto quarter = static_cast<double>(length);
  const Expr angle = Fmod(4 * phase + (4 + to - from) * quarter, 4 * quarter);
  // An exact zero, so that the constant term of a real signal is real.
  return Where(Equal(Fmod(angle, 2 * quarter), quarter), 0,
               Cos(As(angle, DType::kF64) * (std::numbers::pi / 2 / quarter)));
}

// `samples` is [n, signals, frames], and `out` is [signals, frequencies, frames, 2]. With n = p q, position
// q a + b and frequency c + p d, it sums over a and then over b. That takes n (p + q) products, and not n n.
void StoreSpectra(Call& call, const View& samples, const View& out) {
  const int64_t n = samples.extent(0);
  auto q = static_cast<int64_t>(std::sqrt(n));
  while (n % q != 0) --q;
  const int64_t p = n / q;
  const int64_t columns = samples.size() / n;
  const View x = WithParts(samples).WithAxisLast(0).WithAxisLast(0).WithAxisLast(0);
  const int64_t parts = x.extent(0);
  const int64_t blocks = CeilDiv(out.extent(1), p);

  Shape shape = {p, 2, parts, p};  // [c, to, from, a]
  const auto at = [&](size_t axis) { return Coordinate(call, shape, axis); };
  const View over_a = Kept(As(Rotation(at(0) * at(3), p, at(1), at(2)), x.dtype));
  const View y = KeptProduct(call, over_a.Flatten()->Unflatten({2 * p, parts * p}),
                             AddFlattened(call.plan(), x).Unflatten({parts * p, q * columns}));
  shape = {p, blocks, 2, 2, q};  // [c, d, to, from, b]
  const Expr frequency = at(0) + static_cast<double>(p) * at(1);
  const View over_b = Kept(As(Rotation(frequency * at(4), n, at(2), at(3)), x.dtype));
  View z = KeptProduct(call, over_b.Flatten()->Unflatten({p, 2 * blocks, 2 * q}),
                       y.Flatten()->Unflatten({p, 2 * q, columns}));

  z = z.Flatten()->Unflatten({p, blocks, 2, out.extent(0), out.extent(2)});
  z.axes = {z.axes[3], z.axes[1], z.axes[0], z.axes[4], z.axes[2]};
  const auto store = [&](int64_t first_block, int64_t count, int64_t length) {
    if (count * length == 0) return;
    View to = out.Slice(1, first_block * p, length);
    to.axes.insert(1, out.Slice(1, 0, count, p).axes[1]);
    AddCopy(call.plan(), z.Slice(1, first_block, count).Slice(2, 0, length), to);
  };
  store(0, out.extent(1) / p, p);
  store(out.extent(1) / p, 1, out.extent(1) % p);
}

}  // namespace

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
  shape.push_back(frames);
  if (!returnComplex) shape.push_back(2);
  RequireShape(out, shape);
  if (out.empty()) return;

  const View signals = self.WithUnitAxes(0, 2 - self.rank());
  // A short window lies in the middle of its frame.
  const int64_t first = (nFft - winLength) / 2;
  View columns = signals.Slice(1, first, winLength).WithAxisLast(0);
  columns.axes.push_back(signals.Slice(1, 0, frames, hopLength).axes.back());
  Expr weighted(call, columns);
  if (!windowOptional.missing) weighted = weighted * Seen(windowOptional, windowOptional.WithUnitAxes(1, 2));
  if (normalized) weighted = weighted / std::sqrt(nFft);
  const Tensor framed = Temporary(call, weighted.dtype, {nFft, signals.extent(0), frames});
  if (winLength < nFft) AddZeros(call.plan(), framed);
  Store(Seen(framed, framed.Slice(0, first, winLength)), weighted);
  StoreSpectra(call, framed, (returnComplex ? WithParts(out) : View(out)).WithUnitAxes(0, 2 - self.rank()));
}

}  // namespace foothill::ops
