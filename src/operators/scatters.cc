// Operators that have an index for each element, and those that write into a cache.
#include "operators/schema/declare.h"
#include "operators/schema/indexing.h"

namespace foothill::ops {

namespace {

constexpr Support kScattered = Takes(kNumbers).NotOnOlder();

// The corner of `tensor` that has the shape of `index`, on all axes but `except`.
View Corner(const Tensor& tensor, const View& index, size_t except = kMaxAxes) {
  View corner = tensor.AtLeast1d();
  FH_REQUIRE(corner.rank() == index.rank(), "{} has shape {} but index has {}; they must have one rank",
             tensor.name, tensor.shape(), index.shape());
  for (size_t a = 0; a < index.rank(); ++a) {
    FH_REQUIRE(a == except || index.extent(a) <= corner.extent(a),
               "index has shape {}, which exceeds {}'s {} on axis {}", index.shape(), tensor.name,
               tensor.shape(), a);
    corner = corner.Slice(a, 0, a == except ? 1 : index.extent(a));
  }
  return corner;
}

Indexed AlongAxis(const Tensor& table, int64_t dim, const Tensor& index) {
  const size_t axis = AxisOf({"dim"}, dim, table.AtLeast1d().rank());
  const Tensor positions = Seen(index, index.AtLeast1d());
  return {*table.call, Corner(table, positions, axis), {table.AtLeast1d().axes[axis]}, {{positions}}};
}

void ScatterInto(const Tensor& self, int64_t dim, const Tensor& index, const std::function<Expr()>& values,
                 int64_t reduce, const Tensor& out) {
  RequireAlike(self, {&out});
  constexpr std::array kCombiners = {Combiner::kReplace, Combiner::kSum, Combiner::kProduct};
  FH_REQUIRE(0 <= reduce && reduce <= 2, "reduce is {} but must be 0 to replace, 1 to add or 2 to multiply",
             reduce);
  if (&self != &out) AddCopy(out.call->plan(), self, out);
  if (!index.empty()) AlongAxis(out, dim, index).Write(values(), kCombiners[reduce]);
}

void ScatterTensor(const Tensor& self, int64_t dim, const Tensor& index, const Tensor& src, int64_t reduce,
                   const Tensor& out) {
  RequireSameDType(self, src);
  ScatterInto(
      self, dim, index, [&] { return Expr(Seen(src, Corner(src, index.AtLeast1d()))); }, reduce, out);
}

// That of integers is rounded down.
Expr MeanOf(const Expr& sum, const Expr& count) {
  if (!IsWhole(sum.dtype)) return sum / As(count, sum.dtype);
  const Expr quotient = WholeQuotient(As(sum, DType::kI64), count);
  return Where(quotient * count > sum, quotient - 1, quotient);
}

}  // namespace

FH_OPERATOR(Gather,
            ("gather", "As torch.gather.",
             Takes(kReals + kWideUnsigned).Tolerating({DType::kE4M3, DType::kE5M2, DType::kE8M0})),
            (In, self), (Int64, dim), (In, index, Takes(kIndices)), (Out, out)) {
  RequireSameDType(self, out);
  if (Call::Result(out, index.shape(), Fit::kExact))
    Store(Seen(out, out.AtLeast1d()), AlongAxis(self, dim, index).Read());
}

FH_UNARY(Scatter,
         ("scatter", "As torch.scatter. `reduce` is 0 to replace, 1 to add or 2 to multiply.", kScattered),
         (Int64, dim), (In, index, Takes(kIndices)), (In, src), (Int64, reduce)) {
  ScatterTensor(self, dim, index, src, reduce, out);
}

FH_UNARY(ScatterValue, ("scatter", "Scatter, of one value.", kScattered), (Int64, dim),
         (In, index, Takes(kIndices)), (Number, value), (Int64, reduce)) {
  ScatterInto(
      self, dim, index, [&] { return ConstantOf(call, value, self.dtype); }, reduce, out);
}

FH_OPERATOR(ScatterAdd, ("scatter_add", "Scatter, adding.", kScattered), (In, self), (Int64, dim),
            (In, index, Takes(kIndices)), (In, src), (Out, out)) {
  ScatterTensor(self, dim, index, src, 1, out);
}

FH_UNARY(ScatterReduce,
         ("scatter_reduce",
          "As torch.scatter_reduce. `reduce` is 0 to replace, or 1 to 5 for sum, prod, amax, amin and mean.",
          kScattered.NotOn950()),
         (Int64, dim), (In, index, Takes(kIndices)), (In, src), (Int64, reduce), (Flag, includeSelf)) {
  enum : uint8_t { kReplace, kSum, kProduct, kMax, kMin, kMean };
  FH_REQUIRE(kReplace <= reduce && reduce <= kMean, "reduce is {} but must be from 0 to 5", reduce);
  FH_CHECK((reduce != kMax && reduce != kMin) || !kComplex.contains(self.dtype), kBadDType,
           "there is no maximum or minimum of {}", self.dtype);
  RequireSameDType(self, src);
  RequireAlike(self, {&out});
  if (&self != &out) AddCopy(call.plan(), self, out);
  if (index.empty()) return;
  // The least is the greatest in the reverse order.
  const auto ordered = [&](const Expr& x) { return reduce == kMin ? Reversed(x) : x; };
  constexpr std::array kCombiners = {Combiner::kReplace, Combiner::kSum, Combiner::kProduct,
                                     Combiner::kMax,     Combiner::kMax, Combiner::kSum};
  const Combiner combiner = kCombiners[reduce];
  const Expr values = ordered(Seen(src, Corner(src, index.AtLeast1d())));
  const Indexed elements = AlongAxis(out, dim, index);
  const bool is_direct = reduce != kMin && reduce != kMean;
  const Indexed totals =
      is_direct ? elements : elements.Scratch((IsWhole(src.dtype) ? values : Widened(values)).dtype);
  if (includeSelf && !is_direct) totals.Write(ordered(elements.Read()));
  // Any of its values is as good a start for a maximum as the least of the type.
  if (!includeSelf && reduce != kReplace)
    totals.Write(combiner == Combiner::kMax ? values : IntegerOf(call, reduce == kProduct ? 1 : 0));
  totals.Write(values, combiner);
  if (reduce == kMin) elements.Write(Reversed(totals.Read()));
  if (reduce != kMean) return;
  const Indexed counts = totals.Scratch(DType::kI64);
  counts.Write(IntegerOf(call, includeSelf ? 1 : 0));
  counts.Write(IntegerOf(call, 1), Combiner::kSum);
  elements.Write(MeanOf(totals.Read(), counts.Read()));
}

FH_OPERATOR(
    IndexAdd,
    ("index_add",
     "self, with alpha times each slice of `source` added to the slice along `dim` that `index` names.",
     Takes(kReals).NotOnOlder()),
    (In, self), (Int64, dim), (In, index, Takes(kIndices)), (In, source), (Number, alpha), (Out, out)) {
  RequireAlike(self, {&out});
  RequireSameDType(self, source);
  const View to = out.AtLeast1d();
  const size_t axis = AxisOf({"dim"}, dim, to.rank());
  const View rows = IntegersOf(index);
  Shape shape = to.shape();
  shape[axis] = rows.size();
  RequireShape(Seen(source, source.AtLeast1d()), shape);
  AddCopy(call.plan(), self, out);
  Indexed(call, to.Slice(axis, 0, 1), {to.axes[axis]},
          {{Expr(call, rows.WithUnitAxes(1, to.rank() - axis - 1))}})
      .Write(source * ConstantOf(call, alpha, source.dtype, false), Combiner::kSum);
}

FH_OPERATOR(InplaceScatterUpdate,
            ("scatter_update",
             "Copies updates[b] into data[b], from position indices[b] along `axis`. If indices has two "
             "columns, they are the batch in data and that position.",
             Takes(kBasic - kBool - DTypeSet{DType::kI64} + kFloat8).NotOn310P()),
            (InOut, data), (In, indices, Takes(kIndices)), (In, updates), (Int64, axis)) {
  RequireSameDType(data, updates);
  RequireRank(data, 2, kMaxRank);
  RequireRank(updates, data.rank(), data.rank());
  const size_t along = AxisOf({"axis"}, axis, data.rank());
  FH_REQUIRE(along > 0, "axis is {} but may not be the batch's", axis);
  const bool names_batch = indices.rank() == 2;
  const int64_t batch = updates.extent(0);
  RequireShape(Seen(indices, indices.AtLeast1d()), names_batch ? Shape{batch, 2} : Shape{batch});
  Shape shape = data.shape();
  shape[0] = names_batch ? batch : std::min(batch, shape[0]);
  shape[along] = std::min(updates.extent(along), shape[along]);
  RequireShape(updates, shape);
  if (updates.empty()) return;

  const auto column = [&](int64_t which, int64_t extent) {
    const View values = *(names_batch ? indices.Slice(1, which, 1) : View(indices)).Flatten();
    AddIndexCheck(call.plan(), values, extent);
    return As({call, values.WithUnitAxes(1, data.rank() - 1)}, DType::kI64);
  };
  Shape line = View{}.WithUnitAxes(0, data.rank()).shape();
  line[along] = shape[along];
  const Expr position = column(1, data.extent(along) - shape[along] + 1) + Coordinate(call, line, along);
  names_batch ? Indexed(call, data.Slice(0, 0, 1).Slice(along, 0, 1), {data.axes[0], data.axes[along]},
                        {{column(0, data.extent(0)), position}})
                    .Write(updates)
              : Indexed(call, data.Slice(0, 0, batch).Slice(along, 0, 1), {data.axes[along]}, {{position}})
                    .Write(updates);
}

FH_OPERATOR(
    ScatterNdUpdate,
    ("scatter_nd_update",
     "varRef[indices[i]] = updates[i], where the last axis of indices holds coordinates on the first axes of "
     "varRef.",
     Takes(kBool + kFloats + kFloat8 + DTypeSet{DType::kI64, DType::kI8}).Tolerating(kIntegers).NotOnOlder()),
    (InOut, varRef), (In, indices, Takes(kIndices)), (In, updates)) {
  RequireSameDType(varRef, updates);
  RequireRank(indices, 1, kMaxRank);
  const size_t last = indices.rank() - 1;
  const int64_t depth = indices.extent(last);
  FH_REQUIRE(0 < depth && depth <= std::ssize(varRef.axes), "indices has shape {} but varRef has {} axes",
             indices.shape(), varRef.rank());
  View rest = varRef;
  Axes picked;
  std::vector<Expr> coordinates;
  for (int64_t a = 0; a < depth; ++a) {
    picked.push_back(rest.axes[0]);
    rest.axes.erase(0);
    View column = indices.Slice(last, a, 1);
    column.axes.pop_back();
    coordinates.emplace_back(call, column.WithUnitAxes(last, varRef.rank() - depth));
  }
  Shape shape = indices.shape();
  shape.pop_back();
  for (const Axis& kept : rest.axes) shape.push_back(kept.extent);
  RequireShape(updates, shape);
  Indexed(call, rest, picked, coordinates).Write(updates);
}

FH_OPERATOR(Bincount,
            ("bincount", "For each position of out, how many elements equal it, or the sum of their weights.",
             Takes(kIntegers)),
            (In, self), (OptionalIn, weights, Takes(kReals - kBFloat16)), (Int64, minlength),
            (Out, out, Takes(kIndices + kFloat64 + DTypeSet{DType::kF32}))) {
  for (const Tensor* list : {&self, &out}) RequireRank(*list, 1, 1);
  RequireShape(weights, self.shape());
  FH_REQUIRE(0 <= minlength && minlength <= out.size(), "minlength is {} but must be from 0 to out's {}",
             minlength, out.size());
  const Tensor bins = Kept(As(self, DType::kI64));
  AddIndexCheck(call.plan(), bins, out.size());
  AddZeros(call.plan(), out);
  ElementsAt(out, bins).Write(weights.missing ? IntegerOf(call, 1) : weights, Combiner::kSum);
}

FH_OPERATOR(Histc,
            ("histc",
             "How many elements fall into each of `bins` equal parts of min to max, or if those are equal, "
             "of the data's range.",
             Takes(kIntegers + kFloats - kBFloat16)),
            (In, self), (Int64, bins), (Number, min), (Number, max), (Out, out)) {
  FH_REQUIRE(bins > 0 && min.Real() <= max.Real(),
             "bins is {} and the range is {} to {}, but there must be a bin, and max may not be below min",
             bins, min.Real(), max.Real());
  RequireShape(out, {bins});
  const View counts = AddTemporary(call.plan(), DType::kI64, {bins});
  AddZeros(call.plan(), counts);
  // As in PyTorch, since the last bit may decide the bin.
  const Expr x = IsWhole(self.dtype) ? As(self, DType::kF64) : Widened(self);
  const AxisSet all = AxesOrAll("dim", {}, self.rank());
  const bool is_given = min.Real() < max.Real();
  const Expr least = is_given ? ConstantOf(call, min, x.dtype) : Kept(Min(x, all));
  const Expr most = is_given ? ConstantOf(call, max, x.dtype) : Kept(Max(x, all));
  const auto parts = static_cast<double>(bins);
  const Expr place = Where(Equal(least, most), parts / 2, (x - least) * parts / (most - least));
  const Expr is_inside = (x >= least) & (most >= x);
  const Expr bin = Minimum(Maximum(As(place, DType::kI64), 0), parts - 1);
  Indexed(call, {counts.origin, counts.dtype, {}}, counts.axes, {{bin}}).Write(is_inside, Combiner::kSum);
  AddCopy(call.plan(), counts, out);
}

}  // namespace foothill::ops
