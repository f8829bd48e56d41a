// Operators that pick whole slices by indices of any shape.
#include "operators/schema/declare.h"
#include "operators/schema/indexing.h"

namespace foothill::ops {

namespace {

// Whole slices are data movement, whose step takes a list of indices that are not negative.
void GatherSlices(Call& call, const Tensor& self, size_t axis, const Tensor& index, const Tensor& out) {
  const View wrapped = Kept(Wrapped(index, self.extent(axis)));
  Shape shape = self.shape();
  shape[axis] = index.size();
  FillReshaped(call.plan(), out, shape, [&](const View& to) {
    AddGather(call.plan(), self, to, axis, View::Dense(wrapped.origin, wrapped.dtype, {index.size()}),
              IndexedSide::kSource);
  });
}

// self[indices], taken apart.
struct Selection {
  Selection(const Tensor& self, Tensors indices) : rest(self) {
    FH_REQUIRE(indices.size() <= self.rank(), "indices has {} entries but {} has {} axes", indices.size(),
               self.name, self.rank());
    size_t first = 0;
    bool are_adjacent = true;
    for (size_t a = indices.size(); a-- > 0;) {
      if (indices[a].empty()) continue;
      const std::optional<Shape> common = Broadcast(index_shape, indices[a].shape());
      FH_REQUIRE(common, "{} has shape {}, which does not broadcast with the {} of those after it",
                 indices[a].name, indices[a].shape(), index_shape);
      index_shape = *common;
      are_adjacent &= picked.empty() || first == a + 1;
      first = a;
      picked.insert(0, self.axes[a]);
      rest.axes.erase(a);
    }
    const size_t at = are_adjacent ? first : 0;
    FH_IMPLEMENTED(rest.rank() + index_shape.size() <= kMaxRank, "more than {} axes of indexed elements",
                   kMaxRank);
    axes_after = rest.rank() - at;
    rest = rest.WithUnitAxes(at, index_shape.size());
    shape = rest.shape();
    std::ranges::copy(index_shape, shape.begin() + at);
  }

  Indexed In(Call& call, Tensors indices) const {
    std::vector<Expr> positions;
    for (const Tensor& entry : indices) {
      if (!entry.empty()) positions.emplace_back(call, entry.WithUnitAxes(entry.rank(), axes_after));
    }
    return {call, rest, picked, positions};
  }

  View rest;
  Axes picked;
  Shape index_shape;
  Shape shape;  // Of all that is selected.
  size_t axes_after;
};

View ValuesFor(const Tensor& values, const Shape& shape) {
  View trimmed = values;
  while (trimmed.rank() > shape.size() && trimmed.extent(0) == 1) trimmed.axes.erase(0);
  const std::optional<View> spread = trimmed.BroadcastTo(shape);
  FH_REQUIRE(spread, "values has shape {}, which does not broadcast to the indexed {}", values.shape(),
             shape);
  return *spread;
}

// A mask covers as many axes as it has, from `first` on.
void PutByMask(Call& call, const Tensor& self, const Tensor& mask, size_t first, const Tensor& values,
               bool accumulates) {
  const Shape whole = self.shape();
  const size_t end = first + mask.rank();
  FH_REQUIRE(end <= whole.size() && std::ranges::equal(mask.shape(), Ints(whole).subspan(first, mask.rank())),
             "{} has shape {}, which is not that of its axes in selfRef's {}", mask.name, mask.shape(),
             whole);
  // The selected positions are one axis of the values, whose extent only they tell.
  const size_t after = whole.size() - end;
  Shape selected = whole;
  for (size_t a = first; a < end; ++a) selected.erase(first);
  selected.insert(first, values.rank() > after ? values.extent(values.rank() - after - 1) : 1);
  View rest = ValuesFor(values, selected);
  const Axis listed = rest.axes[first];
  rest.axes.erase(first);
  rest = rest.WithUnitAxes(first, mask.rank());
  if (self.empty()) return;

  const Expr chosen(call, mask.WithUnitAxes(mask.rank(), after));
  const auto next_value = [&] {
    return Indexed(call, rest, {listed}, {{Where(chosen, Expr(call, CountsSoFar(chosen)) - 1, 0)}}).Read();
  };
  if (listed.extent == 0) return;
  const Expr given = listed.extent == 1 ? Expr(call, rest) : next_value();
  Store(self, Where(chosen, accumulates ? self + given : given, self));
}

}  // namespace

FH_OPERATOR(
    GatherV2,
    ("gather_v2",
     "The slices along `dim` that `index` names. Its shape replaces that axis, and negative indices wrap.",
     Takes(kNumbers).Tolerating(kUInt16)),
    (In, self), (Int64, dim), (In, index, Takes(kIndices)), (Out, out)) {
  RequireSameDType(self, out);
  View rest = self.AtLeast1d();
  const size_t axis = AxisOf({"dim"}, dim, rest.rank());
  const Axis picked = rest.axes[axis];
  rest.axes.erase(axis);
  FH_IMPLEMENTED(rest.rank() + index.rank() <= kMaxRank, "results of more than {} axes here", kMaxRank);
  Shape shape = rest.WithUnitAxes(axis, index.rank()).shape();
  std::ranges::copy(index.shape(), shape.begin() + axis);
  if (!Call::Result(out, shape, Fit::kExact)) return;
  if (axis < rest.rank()) return GatherSlices(call, self, axis, index, out);
  Store(out, Indexed(call, rest.WithUnitAxes(axis, index.rank()), {picked}, {{index}}).Read());
}

FH_OPERATOR(IndexPutImpl,
            ("index_put_impl",
             "selfRef[indices] = values, or += with `accumulate`. An empty entry leaves its axis whole, and "
             "negative indices wrap.",
             Takes(kReals).NotOn310P()),
            (InOut, selfRef), (InList, indices, Takes(kIndices + kBool)), (In, values), (Flag, accumulate),
            (Flag, unsafe)) {
  RequireSameDType(selfRef, values);
  const auto is_given = [](const Tensor& entry) { return !entry.empty(); };
  const auto first = std::ranges::find_if(indices, is_given);
  if (first == indices.end()) return;
  for (const Tensor& entry : indices) {
    if (!is_given(entry) || &entry == &*first) continue;
    FH_IMPLEMENTED(entry.dtype != DType::kBool && first->dtype != DType::kBool,
                   "a mask beside other indices: {} comes with {}", entry.name, first->name);
    RequireSameDType(*first, entry);
  }
  if (first->dtype == DType::kBool)
    return PutByMask(call, selfRef, *first, first - indices.begin(), values, accumulate);

  const Selection selection(selfRef, indices);
  const Expr given(call, ValuesFor(values, selection.shape));
  FH_REQUIRE(Size(selection.shape) <= kMaxBytes,
             "the indexed elements have shape {}, which is over the limit of 2^60", selection.shape);
  if (!selfRef.empty())
    selection.In(call, indices).Write(given, accumulate ? Combiner::kSum : Combiner::kReplace);
}

FH_OPERATOR(Index,
            ("index", "self[indices]. An empty entry leaves its axis whole, and negative indices wrap.",
             Takes(kReals, kComplex64)),
            (In, self), (InList, indices, Takes(kIndices + kBool)), (Out, out)) {
  RequireSameDType(self, out);
  if (out.empty()) return;
  for (const Tensor& entry : indices)
    FH_IMPLEMENTED(entry.empty() || entry.dtype != DType::kBool, "masks in this operator: {} is one",
                   entry.name);
  const Selection selection(self, indices);
  RequireShape(out, selection.shape);
  selection.picked.empty() ? AddCopy(call.plan(), self, out) : Store(out, selection.In(call, indices).Read());
}

FH_OPERATOR(Embedding,
            (.header = "embedding",
             .meaning = "The rows of weight that `indices` names. A negative index is bad data.",
             .support = Takes(kNumbers).Tolerating({DType::kC32, DType::kU16}), .odd_const = "out"),
            (In, weight), (In, indices, Takes(kIndices)), (Out, out)) {
  RequireSameDType(weight, out);
  RequireRank(weight, 2, 2);
  Shape shape = indices.shape();
  shape.push_back(weight.extent(1));
  if (!Call::Result(out, shape, Fit::kExact)) return;
  FillReshaped(call.plan(), out, {indices.size(), shape.back()}, [&](const View& to) {
    AddGather(call.plan(), weight, to, 0, AddFlattened(call.plan(), indices), IndexedSide::kSource);
  });
}

FH_OPERATOR(EmbeddingDenseBackward,
            (.header = "embedding_dense_backward",
             .meaning = "The gradient of Embedding. Row paddingIdx, if there is one, is 0.",
             .support = Takes(kFloats).NotOn310P(), .odd_const = "out"),
            (In, grad), (In, indices, Takes(kReals - kBFloat16)), (UInt64, numWeights), (UInt64, paddingIdx),
            (Flag, scaleGradByFreq), (Out, out)) {
  if (out.dtype != DType::kF32) RequireSameDType(grad, out);
  RequireRank(grad, 1, kMaxRank);
  const int64_t width = grad.axes.back().extent;
  RequireShape(out, {static_cast<int64_t>(numWeights), width});
  if (out.empty()) return;
  FH_REQUIRE(grad.size() / width == indices.size(), "grad has shape {} but indices has {}", grad.shape(),
             indices.shape());
  Plan& plan = call.plan();
  const Tensor rows = Kept(As(Seen(indices, AddFlattened(plan, indices)), DType::kI64));
  AddIndexCheck(plan, rows, out.extent(0));
  const auto add_up = [&](const View& sums, const Expr& values) {
    AddZeros(plan, sums);
    Indexed(call, sums.Slice(0, 0, 1), {sums.axes[0]}, {{Seen(rows, rows.WithUnitAxes(1, 1))}})
        .Write(values, Combiner::kSum);
    return Expr(call, sums);
  };
  const bool is_direct = out.dtype == DType::kF32 && !scaleGradByFreq;
  const Expr sums = add_up(is_direct ? View(out) : AddTemporary(plan, DType::kF32, out.shape()),
                           Seen(grad, AddFlattened(plan, grad).Unflatten({indices.size(), width})));
  if (!is_direct)
    Store(out, scaleGradByFreq ? sums / Maximum(add_up(AddTemporary(plan, DType::kI32, {out.extent(0), 1}),
                                                       IntegerOf(call, 1)),
                                                1)
                               : sums);
  if (paddingIdx < numWeights) AddZeros(plan, out.Slice(0, static_cast<int64_t>(paddingIdx), 1));
}

}  // namespace foothill::ops
