#include "operators/schema/taps.h"

namespace foothill::ops {
namespace {

Expr OfTap(const Tensor& table, int64_t tap) {
  View one = table.Slice(0, tap, 1);
  one.axes.erase(0);
  return {*table.call, one};
}

Expr Weighted(const Expr& x, const Expr& share) { return Where(share, x * share, 0); }

}  // namespace

Expr Taps::Position(int64_t tap) const { return OfTap(positions, tap); }

void Interpolate(const View& x, size_t axis, const Taps& taps, const Tensor& out) {
  constexpr int64_t kTapsPerStep = 4;
  Call& call = *taps.positions.call;
  call.builder().NextRound();
  if (taps.shares.missing) return Store(out, SlicesAt(x, axis, taps.Position(0)).Read());
  if (taps.count() > Taps::kFew)
    return Store(Seen(out, out.WithUnitAxes(0, 1)),
                 Sum(Weighted({call, CopyOfTaps(x, axis, taps.positions)}, taps.shares), 1));

  const auto term = [&](int64_t tap) {
    return Weighted(SlicesAt(x, axis, taps.Position(tap)).Read(), OfTap(taps.shares, tap));
  };
  Expr sum = term(0);
  for (int64_t tap = 1; tap < taps.count(); ++tap) {
    if (tap % kTapsPerStep == 0) {
      const Tensor so_far = Kept(sum);
      call.builder().NextRound();
      sum = so_far;
    }
    sum = sum + term(tap);
  }
  Store(out, sum);
}

void InterpolateBack(const View& gradient, size_t axis, const Taps& taps, const View& sums) {
  Call& call = *taps.positions.call;
  call.builder().NextRound();
  const Expr given(call, gradient);
  SlicesAt(sums, axis, taps.positions)
      .Write(taps.shares.missing ? given : Weighted(given, taps.shares), Combiner::kSum);
}

View CopyOfTaps(const View& x, size_t axis, const Tensor& positions) {
  Plan& plan = positions.call->plan();
  const int64_t count = positions.extent(0);
  const int64_t length = positions.extent(axis + 1);
  const View table = View::Dense(positions.origin, positions.dtype, {count, length});
  Shape shape = x.shape();
  shape[axis] = length;
  // A fold over the taps is quickest if a few lie far apart, and many lie side by side.
  if (count <= Taps::kFew) {
    shape.insert(0, count);
    View copy = AddTemporary(plan, x.dtype, shape);
    for (int64_t tap = 0; tap < count; ++tap)
      AddGather(plan, x.WithUnitAxes(0, 1), copy.Slice(0, tap, 1), axis + 1,
                *table.Slice(0, tap, 1).Flatten(), IndexedSide::kSource);
    return copy;
  }
  shape[axis] = length * count;
  View copy = AddTemporary(plan, x.dtype, shape);
  AddGather(plan, x, copy, axis, AddFlattened(plan, table.WithAxisLast(0)), IndexedSide::kSource);
  copy.SplitAxis(axis, length, count);
  std::rotate(copy.axes.begin(), copy.axes.begin() + axis + 1, copy.axes.begin() + axis + 2);
  return copy;
}

Expr CubicShare(const Expr& distance, double a) {
  const Expr d = Minimum(Abs(distance), 2);
  return Where(d > 1, (((d - 5) * d + 8) * d - 4) * a, (d * (a + 2) - (a + 3)) * d * d + 1);
}

Expr CubicSlope(const Expr& distance, double a) {
  const Expr d = Minimum(Abs(distance), 2);
  const Expr slope = Where(d > 1, ((d * 3 - 10) * d + 8) * a, (d * (3 * a + 6) - (2 * a + 6)) * d);
  return Where(0 > distance, -slope, slope);
}

}  // namespace foothill::ops
