// Operators that keep one of each group of equal elements or slices. The caller makes room for the most.
#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

constexpr Support kOrdered = Takes(kReals + kWideUnsigned).NotOnOlder();

struct Grouped {
  Value groups;   // Their number.
  Value values;   // Dense, as if their axis were only so long.
  Value inverse;  // The group of each slice.
  Value counts;
};

// Of the slices of x, which is [outer, slices, inner]. Unless it `sorts`, only neighbours are grouped.
Grouped GroupSlices(Value x, bool sorts) {
  const int64_t count = x.extent(1);
  Value order;
  if (sorts && x.size() == count) {
    const Sorted sorted = Sort(Flatten(x));
    x = Reshape(sorted.values, x.shape());
    order = sorted.indices;
  } else if (sorts) {
    order = Lexsort(Flatten(SwapAxes(x, 0, 1), 1));
    x = IndexSelect(x, 1, order);
  }
  const Value differs = Not(Equal(Slice(x, 1, 1, count - 1), Slice(x, 1, 0, count - 1)));
  const Value starts = Pad(x.size() == count ? differs : Max(differs, OneAxis(0) | OneAxis(2)), 1, 1, 0, 1);
  const Value numbers = CumulativeCount(starts);
  const Value groups = Slice(numbers, 1, count - 1, 1);
  const Value group = Flatten(numbers) - 1;

  // Each outer part starts where the last one's groups end.
  const Value row = OnAxis(Arange(x.extent(0)), 0, 3) * groups + numbers - 1;
  const Value rows = FlatIndices({x.extent(0) * count, x.extent(2)});
  // A group ends where the next one starts, and the last where x does.
  const Value firsts = PutWhere(Full({count + 1}, count, DType::kI64), group, Arange(count), Flatten(starts));
  return {groups, PutWhere(Empty(x.shape(), x.dtype), Gather(rows, row), x, starts),
          sorts ? Put(Empty({count}, DType::kI64), order, group) : group,
          Slice(firsts, 0, 1, count) - Slice(firsts, 0, 0, count)};
}

// Of the slices along `dim`, or with none, of the elements. An output that is not wanted may be empty.
void StoreUnique(Call& call, const Tensor& self, std::optional<int64_t> dim, bool sorts, const Tensor& values,
                 const Tensor& inverse, bool wants_inverse, const Tensor& counts, bool wants_counts) {
  const Shape shape = dim && self.rank() > 0 ? self.shape() : Shape{self.size()};
  const size_t axis = AxisOf({"dim"}, dim.value_or(0), shape.size());
  if (self.empty()) return;
  const Shape parts = {Size(Ints(shape).first(axis)), shape[axis], Size(Ints(shape).subspan(axis + 1))};
  const Grouped grouped = GroupSlices(Reshape(self, parts), sorts);
  Store(values, Reshape(grouped.values, shape));
  call.ReshapeLater(values, axis, grouped.groups);
  if (wants_inverse || !inverse.empty()) Store(inverse, ShapedLike(inverse, grouped.inverse));
  if (counts.missing || (!wants_counts && counts.empty())) return;
  Store(counts, grouped.counts);
  call.ReshapeLater(counts, 0, grouped.groups);
}

}  // namespace

FH_OPERATOR(Unique2,
            ("The distinct elements, always sorted; the number of each element's among them; and how often "
             "each occurs. valueOut and countsOut are as Nonzero's out, with one axis. An output that is not "
             "wanted may be empty.",
             kOrdered, Torch("_unique2")),
            (In, self), FH_UNUSED(Flag, sorted, "they are always sorted"), (Flag, returnInverse),
            (Flag, returnCounts), (Out, valueOut, SameDType("self")), (Out, inverseOut, Takes({DType::kI64})),
            (Out, countsOut, Takes({DType::kI64}))) {
  StoreUnique(call, self, std::nullopt, true, valueOut, inverseOut, returnInverse, countsOut, returnCounts);
}

FH_OPERATOR(Unique, ("Unique2, without the counts.", kOrdered, Torch("_unique")), (In, self),
            FH_UNUSED(Flag, sorted, "they are always sorted"), (Flag, returnInverse),
            (Out, valueOut, SameDType("self")), (Out, inverseOut, Takes({DType::kI64}))) {
  StoreUnique(call, self, std::nullopt, true, valueOut, inverseOut, returnInverse, Tensor::Missing({}),
              false);
}

FH_OPERATOR(UniqueDim,
            ("Unique2, of the slices along `dim`. valueOut has self's shape until it has run.", kOrdered,
             Torch("unique_dim")),
            (In, self), FH_UNUSED(Flag, sorted, "they are always sorted"), (Flag, returnInverse),
            (Int64, dim), (Out, valueOut, SameDType("self")), (Out, inverseOut, Takes({DType::kI64})),
            (Out, countsOut, Takes({DType::kI64}))) {
  StoreUnique(call, self, dim, true, valueOut, inverseOut, returnInverse, countsOut, false);
}

FH_OPERATOR(UniqueConsecutive,
            ("UniqueDim, or with a `dim` of 1000 Unique2, for neighbours only and with no sorting.",
             Takes(kStandard).NotOnOlder(), Torch("unique_consecutive")),
            (In, self), (Flag, returnInverse), (Flag, returnCounts), (Int64, dim),
            (Out, valueOut, SameDType("self")), (Out, inverseOut, Takes(kIndices)),
            (Out, countsOut, Takes(kIndices))) {
  StoreUnique(call, self, dim == 1000 ? std::nullopt : std::optional(dim), false, valueOut, inverseOut,
              returnInverse, countsOut, returnCounts);
}

}  // namespace foothill::ops
