// Operators that have an element for each true one of a mask. For a result, the caller makes room for the
// most.
#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

Value LastOf(const Value& x) { return Select(Flatten(x), 0, x.size() - 1); }

// Those on short last axes come from a table, so that these axes make one loop.
Value CoordinatesOf(const Value& x, size_t axis) {
  Shape last = x.shape();
  while (Size(last) > 1024) last.erase(0);
  const size_t first = x.rank() - last.size();
  if (axis < first || first == 0 || last.size() == 1) return Coordinate(x.shape(), axis);
  return Contiguous(Coordinate(last, axis - first));
}

}  // namespace

FH_OPERATOR(Nonzero,
            ("The coordinates of the elements that are not zero, a row for each. `out` is dense, with a row "
             "for every element. Phase two waits, and gives it its real shape.",
             Takes(kReals, kWideUnsigned), Torch("nonzero")),
            (In, self), (Out, out, Takes({DType::kI64}))) {
  // For a zero of rank 0, torch_npu makes no room at all.
  if (self.empty() || (self.rank() == 0 && out.HasShape({0, 0}))) return;
  const Value counts = CumulativeCount(self);
  Value rows = Empty({self.size(), std::ssize(self.axes)}, DType::kI64);
  for (size_t axis = 0; axis < self.rank(); ++axis)
    rows = PutWhere(rows, Gather(Select(FlatIndices(rows.shape()), 1, axis), counts - 1),
                    CoordinatesOf(self, axis), self);
  Store(out, rows);
  call.ReshapeLater(out, 0, LastOf(counts));
}

FH_OPERATOR(NonzeroV2,
            ("Nonzero, with a column for each element and a row for each axis.",
             Takes(kReals + kWideUnsigned), Torch("_index_put_impl_ index")),
            (In, self), (Out, out, Takes({DType::kI64}))) {
  if (self.empty()) return;
  const Value counts = CumulativeCount(self);
  Value columns = Empty({std::ssize(self.axes), self.size()}, DType::kI64);
  for (size_t axis = 0; axis < self.rank(); ++axis)
    columns = PutWhere(columns, counts + (LastOf(counts) * axis - 1), CoordinatesOf(self, axis), self);
  Store(out, columns);
  call.ReshapeLater(out, 1, LastOf(counts));
}

FH_OPERATOR(MaskedSelect,
            ("The elements of self where `mask` is true. `out` is as for Nonzero, with one axis.",
             Takes(kReals, kWideUnsigned), Torch("masked_select")),
            (In, self), (In, mask, Takes({DType::kBool, DType::kU8})), (Out, out, SameDType("self"))) {
  const Value chosen = BroadcastTo(mask, BroadcastShapes(self, mask));
  if (chosen.empty()) return;
  const Value counts = CumulativeCount(chosen);
  Store(out, PutWhere(Empty({chosen.size()}, self.dtype), counts - 1, self, chosen));
  call.ReshapeLater(out, 0, LastOf(counts));
}

FH_OPERATOR(InplaceMaskedScatter,
            ("Where `mask` is true, selfRef takes the elements of `source` in turn. Too few are bad data.",
             Takes(kReals).NotOnOlder(), Torch("masked_scatter_")),
            (InOut, selfRef), (In, mask, Takes({DType::kBool, DType::kU8})),
            (In, source, SameDType("selfRef"))) {
  const Value chosen = BroadcastTo(mask, selfRef.shape());
  if (selfRef.empty()) return;
  const Value counts = CumulativeCount(chosen);
  if (source.size() < selfRef.size()) call.Check(Checked(LastOf(counts), source.size() + 1));
  // Before the first true one this reads the last element, to no effect.
  if (!source.empty()) Store(selfRef, Where(chosen, Gather(Flatten(source), counts - 1), selfRef));
}

}  // namespace foothill::ops
