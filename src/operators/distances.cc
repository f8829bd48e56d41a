// The p-norms of differences between rows, and a bound on the norms of slices.
#include "operators/schema/declare.h"
#include "operators/schema/search.h"

namespace foothill::ops {

namespace {

void RequireNormOrder(double p) { FH_REQUIRE(p >= 0, "p is {} but may not be negative", p); }

// Short rows are slow to fold. So many points with few coordinates are laid out a coordinate at a time.
Tensor LaidOutForFolding(const Tensor& points) {
  RequireRank(points, 2, kMaxRank);
  const size_t rows = points.rank() - 2;
  if (points.extent(rows) <= points.axes.back().extent) return points;
  const View transposed = points.WithAxisLast(rows);
  const View copy = AddTemporary(points.call->plan(), points.dtype, transposed.shape());
  AddCopy(points.call->plan(), transposed, copy);
  return Seen(points, copy.WithAxisLast(rows));
}

// Two batches of points. The last three axes are the rows of the first, those of the second, and their
// coordinates.
struct PointPairs {
  PointPairs(const Tensor& x1, const Tensor& x2) : first(x1), second(x2) {
    RequireSameDType(x1, x2);
    RequireRank(x1, 2, kMaxRank);
    RequireRank(x2, 2, kMaxRank);
    first.InsertAxis(x1.rank() - 1);
    second.InsertAxis(x2.rank() - 2);
    const std::optional<Shape> whole = Broadcast(first.shape(), second.shape());
    FH_REQUIRE(whole && x1.axes.back().extent == x2.axes.back().extent,
               "{} has shape {} and {} has {}, which are not batches of points of one space", x1.name,
               x1.shape(), x2.name, x2.shape());
    FH_REQUIRE(Size(*whole) <= kMaxBytes, "the differences have shape {}, which is over the limit of 2^60",
               *whole);
    shape = *whole;
    shape.pop_back();
  }

  // Of a tensor that has an element for each pair.
  Tensor ByPair(const Tensor& tensor) const {
    RequireShape(tensor, shape);
    return Seen(tensor, tensor.WithUnitAxes(shape.size(), 1));
  }
  Expr Differences() const { return Widened(first) - second; }
  Expr Distances(double p) const { return VectorNorm(Differences(), p, LastAxes(1, shape.size() + 1)); }

  Tensor first;
  Tensor second;
  Shape shape;  // Of the distances.
};

// As |a|^2 + |b|^2 - 2 a b, which is much quicker, but imprecise for points that are close.
Expr DistancesByProduct(const Tensor& x1, const Tensor& x2, const PointPairs& pairs) {
  Call& call = *x1.call;
  const size_t rows = pairs.shape.size() - 2;
  Shape left = pairs.shape;
  Shape right = pairs.shape;
  left.back() = right[rows] = x1.axes.back().extent;
  const Tensor products = Temporary(call, DType::kF32, pairs.shape);
  AddProduct(call.plan(), *x1.BroadcastTo(left), *x2.WithAxisLast(x2.rank() - 2).BroadcastTo(right),
             products);
  const auto squares = [](const Tensor& x) { return Kept(Sum(Widened(x) * x, LastAxes(1, x.rank()))); };
  return Sqrt(Maximum(squares(pairs.first) + squares(pairs.second) - 2 * pairs.ByPair(products), 0));
}

// The derivative of a p-norm by one of its elements.
Expr NormSlope(const Expr& x, const Expr& norm, double p) {
  if (p == 0 || p == 1) return Sign(x) * p;
  if (std::isinf(p)) return Where(Equal(As(Abs(x), norm.dtype), norm), Sign(x), 0);
  return Where(Not(x) | Not(norm), 0, p == 2 ? x / norm : Sign(x) * Power(Abs(x) / norm, p - 1));
}

}  // namespace

FH_OPERATOR(Cdist,
            ("cdist",
             "The p-norm of the difference between each row of x1 and each of x2. For p = 2, compute_mode 1 "
             "uses a matrix product, 2 does not, and 0 does for more than 25 rows.",
             Takes(kFloats).NotOnOlder()),
            (In, x1), (In, x2), (Float, p), (Int64, compute_mode), (Out, out)) {
  constexpr int64_t kFewRows = 25;
  RequireNormOrder(p);
  FH_REQUIRE(0 <= compute_mode && compute_mode <= 2, "compute_mode is {} but must be from 0 to 2",
             compute_mode);
  const PointPairs pairs(LaidOutForFolding(x1), LaidOutForFolding(x2));
  const Tensor to = pairs.ByPair(out);
  const bool has_many = std::max(out.extent(out.rank() - 2), out.axes.back().extent) > kFewRows;
  const bool multiplies = p == 2 && (compute_mode == 1 || (compute_mode == 0 && has_many));
  Store(to, multiplies ? DistancesByProduct(x1, x2, pairs) : pairs.Distances(p));
}

FH_OPERATOR(CdistBackward, ("cdist_backward", "The gradient of Cdist for x1.", Takes(kFloats).NotOnOlder()),
            (In, grad), (In, x1), (In, x2), (In, cdist), (Float, p), (Out, out)) {
  RequireNormOrder(p);
  const PointPairs pairs(x1, x2);
  Shape shape = pairs.shape;
  shape.back() = x1.axes.back().extent;
  if (!out.HasShape(shape)) RequireShape(out, x1.shape());
  StoreSum(Seen(out, out.WithUnitAxes(out.rank() - 1, 1)),
           pairs.ByPair(grad) * NormSlope(pairs.Differences(), pairs.ByPair(cdist), p));
}

FH_OPERATOR(Pdist,
            ("pdist", "What Cdist of self with itself has above its diagonal, in row-major order.",
             Takes(kFloats - kBFloat16).NotOn310P().NotOn950()),
            (In, self), (Float, p), (Out, out)) {
  RequireNormOrder(p);
  RequireRank(self, 2, 2);
  const int64_t rows = self.extent(0);
  RequireShape(out, {rows < 2 ? 0 : Size(std::array{rows, rows - 1}) / 2});
  const Tensor points = LaidOutForFolding(self);
  // Rows go in bands, so that little is worked out below the diagonal, and the workspace stays small.
  const int64_t band = std::max<int64_t>(rows / 16, 16);
  for (int64_t begin = 0, done = 0; begin < rows - 1; begin += band, call.builder().NextRound()) {
    const int64_t height = std::min(band, rows - 1 - begin);
    const int64_t width = rows - 1 - begin;
    const PointPairs pairs(Seen(self, points.Slice(0, begin, height)),
                           Seen(self, points.Slice(0, begin + 1, width)));
    const Expr i = Coordinate(call, {height, 1, 1}, 0);
    const Expr j = Coordinate(call, {width, 1}, 0);
    // Each row is one shorter than the one before.
    const Tensor starts = Kept(i * static_cast<double>(width) - WholeQuotient(i * (i + 1), 2) +
                               IntegerOf(call, done, DType::kI64));
    AlongLastAxis(out, starts + j).WriteWhere(j >= i, pairs.Distances(p));
    done += height * width - height * (height - 1) / 2;
  }
}

FH_UNARY(Renorm,
         ("renorm", "self, with each slice along `dim` scaled down to a p-norm of at most maxNorm.",
          Takes(kFloats).NotOn310P()),
         (Number, p), (Int64, dim), (Number, maxNorm)) {
  RequireRank(self, 2, kMaxRank);
  const double most = maxNorm.Real();
  FH_REQUIRE(p.Real() >= 0 && most >= 0, "p is {} and maxNorm is {}, but neither may be negative", p.Real(),
             most);
  const AxisSet others = LastAxes(self.rank(), self.rank()) ^ AxisSetOf({"dim"}, dim, self.rank());
  const Expr norms = VectorNorm(Widened(self), p.Real(), others);
  Store(out, self * Kept(Where(norms > most, most / (norms + 1e-7), 1)));
}

}  // namespace foothill::ops
