// Operators that keep one of each group of equal elements or slices. The caller makes room for the most.
#include "operators/schema/declare.h"
#include "operators/schema/indexing.h"

namespace foothill::ops {

namespace {

// In these two, x is [outer, slices, inner].

// Whether each slice differs from the one before it.
View StartsOfGroups(Call& call, const View& x) {
  const int64_t pairs = x.extent(1) - 1;
  View starts = AddTemporary(call.plan(), DType::kBool, {1, x.extent(1), 1});
  AddFill(call.plan(), call.plan().AddConstant(std::array<Byte, 1>{1}), starts.Slice(1, 0, 1));
  if (pairs == 0) return starts;
  const Expr differs = Not(Equal({call, x.Slice(1, 1, pairs)}, {call, x.Slice(1, 0, pairs)}));
  Store({starts.Slice(1, 1, pairs), {"a temporary"}},
        x.size() == starts.size() ? differs : Max(differs, 0b101));
  return starts;
}

// The slices in order, and where each was.
std::pair<View, View> SortedSlices(Call& call, const View& x) {
  Plan& plan = call.plan();
  const int64_t count = x.extent(1);
  if (x.size() == count) {
    const auto [values, order] = AddSorted(plan, *x.Flatten(), false);
    return {values.Unflatten(x.shape()), order};
  }
  View slices = x;
  std::swap(slices.axes[0], slices.axes[1]);
  const View rows = Kept(Widened({call, slices})).Flatten()->Unflatten({count, x.size() / count});
  const View order = AddTemporary(plan, DType::kI64, {count});
  plan.Add(Lexsort{{rows, order}});
  const View sorted = AddTemporary(plan, x.dtype, x.shape());
  AddGather(plan, x, sorted, 1, order, IndexedSide::kSource);
  return {sorted, order};
}

// The outputs of any of these operators. One that is not wanted may be empty.
struct Groupings {
  // Of the slices along `dim`, or with none, of the elements. Unless it `sorts`, only neighbours are grouped.
  void StoreOf(const Tensor& self, std::optional<int64_t> dim, bool sorts) const {
    Call& call = *self.call;
    Plan& plan = call.plan();
    RequireSameDType(self, values);
    const Shape shape = dim && self.rank() > 0 ? self.shape() : Shape{self.size()};
    const size_t axis = AxisOf({"dim"}, dim.value_or(0), shape.size());
    if (self.empty()) return;
    const int64_t count = shape[axis];
    RequireShape(values, shape);
    if (wants_counts || !counts.empty()) RequireShape(counts, {count});
    FH_REQUIRE(inverse.size() == count || (inverse.empty() && !wants_inverse),
               "{} has shape {} but must have {} elements", inverse.name, inverse.shape(), count);

    const Shape parts = {Size(Ints(shape).first(axis)), count, Size(Ints(shape).subspan(axis + 1))};
    View x = AddFlattened(plan, self).Unflatten(parts);
    View order;
    if (sorts) std::tie(x, order) = SortedSlices(call, x);
    const View starts = StartsOfGroups(call, x);
    const View numbers = *CountsSoFar({call, starts}).Flatten();
    const Expr group = Expr(call, numbers) - 1;

    // The result is dense, so each outer part starts where the last one's groups end.
    call.ReshapeLater(values, axis, numbers);
    const Expr part_start = PositionOn(call, 0, 3, parts[0]) * Expr(call, numbers.Slice(0, count - 1, 1));
    SlicesAt(values.Flatten()->Unflatten({parts[0] * count, parts[2]}), 0,
             part_start - 1 + Expr(call, numbers.WithUnitAxes(1, 1)))
        .WriteWhere({call, starts}, {call, x});
    if (!counts.empty()) {
      call.ReshapeLater(counts, 0, numbers);
      // A group ends where the next one starts, and the last where x does.
      const View firsts = AddTemporary(plan, counts.dtype, {count + 1});
      AddFill(plan, plan.AddConstant(Scalar::Of(static_cast<double>(count)).As(counts.dtype)), firsts);
      ElementsAt(firsts, group).WriteWhere({call, *starts.Flatten()}, Coordinate(call, {count}, 0));
      Store(counts, Expr(call, firsts.Slice(0, 1, count)) - Expr(call, firsts.Slice(0, 0, count)));
    }
    if (inverse.empty()) return;
    FillReshaped(plan, inverse, {count}, [&](const View& to) {
      sorts ? ElementsAt(to, {call, order}).Write(group) : Store({to, inverse.name}, group);
    });
  }

  const Tensor& values;
  const Tensor& inverse;
  const Tensor& counts;
  bool wants_inverse;
  bool wants_counts;
};

constexpr Support kOrdered = Takes(kReals + kWideUnsigned).NotOnOlder();

}  // namespace

FH_OPERATOR(Unique2,
            ("unique2",
             "The distinct elements, always sorted; the number of each element's among them; and how often "
             "each occurs. valueOut and countsOut are as Nonzero's out, with one axis. An output that is not "
             "wanted may be empty.",
             kOrdered),
            (In, self), (Flag, sorted), (Flag, returnInverse), (Flag, returnCounts), (Out, valueOut),
            (Out, inverseOut, Takes({DType::kI64})), (Out, countsOut, Takes({DType::kI64}))) {
  Groupings{valueOut, inverseOut, countsOut, returnInverse, returnCounts}.StoreOf(self, std::nullopt, true);
}

FH_OPERATOR(Unique, ("unique", "Unique2, without the counts.", kOrdered), (In, self), (Flag, sorted),
            (Flag, returnInverse), (Out, valueOut), (Out, inverseOut, Takes({DType::kI64}))) {
  const Tensor none({{}, DType::kI64, {{0, 0}}}, {});
  Groupings{valueOut, inverseOut, none, returnInverse, false}.StoreOf(self, std::nullopt, true);
}

FH_OPERATOR(UniqueDim,
            ("unique_dim", "Unique2, of the slices along `dim`. valueOut has self's shape until it has run.",
             kOrdered),
            (In, self), (Flag, sorted), (Flag, returnInverse), (Int64, dim), (Out, valueOut),
            (Out, inverseOut, Takes({DType::kI64})), (Out, countsOut, Takes({DType::kI64}))) {
  Groupings{valueOut, inverseOut, countsOut, returnInverse, false}.StoreOf(self, dim, true);
}

FH_OPERATOR(UniqueConsecutive,
            ("unique_consecutive",
             "UniqueDim, or with a `dim` of 1000 Unique2, for neighbours only and with no sorting.",
             Takes(kStandard).NotOnOlder()),
            (In, self), (Flag, returnInverse), (Flag, returnCounts), (Int64, dim), (Out, valueOut),
            (Out, inverseOut, Takes(kIndices)), (Out, countsOut, Takes(kIndices))) {
  Groupings{valueOut, inverseOut, countsOut, returnInverse, returnCounts}.StoreOf(
      self, dim == 1000 ? std::nullopt : std::optional(dim), false);
}

}  // namespace foothill::ops
