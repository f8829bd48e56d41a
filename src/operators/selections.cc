// Operators that have an element for each true one of a mask. For a result, the caller makes room for the
// most.
#include "operators/schema/declare.h"
#include "operators/schema/indexing.h"

namespace foothill::ops {

namespace {

// Numbers the true elements from 0, and makes their count an extent of `out`, which is dense.
Expr NumberTruths(const Expr& truths, const Tensor& out, const Shape& most, size_t axis = 0) {
  Call::Result(out, most, Fit::kExact);
  const View counts = CountsSoFar(truths);
  out.call->ReshapeLater(out, axis, counts);
  return Expr(*out.call, counts) - 1;
}

Indexed ElementOf(const Tensor& out, const Expr& position) {
  return {*out.call, {out.origin, out.dtype, {}}, {{out.size(), out.width()}}, {{position}}};
}

// Those on short last axes come from a table, so that these axes make one loop.
Expr CoordinatesOf(const Tensor& x, size_t axis) {
  Shape last = x.shape();
  while (Size(last) > 1024) last.erase(0);
  const size_t first = x.rank() - last.size();
  if (axis < first || first == 0 || last.size() == 1) return Coordinate(*x.call, x.shape(), axis);
  return Kept(Coordinate(*x.call, last, axis - first));
}

}  // namespace

FH_OPERATOR(Nonzero,
            ("nonzero",
             "The coordinates of the elements that are not zero, a row for each. `out` is dense, with a row "
             "for every element. Phase two waits, and gives it its real shape.",
             Takes(kReals, kWideUnsigned)),
            (In, self), (Out, out, Takes({DType::kI64}))) {
  // For a zero of rank 0, torch_npu makes no room at all.
  if (self.empty() || (self.rank() == 0 && out.HasShape({0, 0}))) return;
  const auto rank = static_cast<int64_t>(self.rank());
  const Expr row = NumberTruths(self, out, {self.size(), rank});
  for (size_t axis = 0; axis < self.rank(); ++axis)
    ElementsAt(*out.Slice(1, axis, 1).Flatten(), row).WriteWhere(self, CoordinatesOf(self, axis));
}

FH_OPERATOR(NonzeroV2,
            ("nonzero_v2", "Nonzero, with a column for each element and a row for each axis.",
             Takes(kReals + kWideUnsigned)),
            (In, self), (Out, out, Takes({DType::kI64}))) {
  if (self.empty()) return;
  Expr position = NumberTruths(self, out, {static_cast<int64_t>(self.rank()), self.size()}, 1);
  const Expr count(call, {*call.plan().late_extent, DType::kI64, {}});
  for (size_t axis = 0; axis < self.rank(); ++axis, position = position + count)
    ElementOf(out, position).WriteWhere(self, CoordinatesOf(self, axis));
}

FH_OPERATOR(MaskedSelect,
            ("masked_select",
             "The elements of self where `mask` is true. `out` is as for Nonzero, with one axis.",
             Takes(kReals, kWideUnsigned)),
            (In, self), (In, mask, Takes({DType::kBool, DType::kU8})), (Out, out)) {
  RequireSameDType(self, out);
  const std::optional<Shape> shape = Broadcast(self.shape(), mask.shape());
  FH_REQUIRE(shape, "self has shape {}, which does not broadcast with mask's {}", self.shape(), mask.shape());
  if (Size(*shape) == 0) return;
  const Expr chosen(call, *mask.BroadcastTo(*shape));
  ElementOf(out, NumberTruths(chosen, out, {Size(*shape)})).WriteWhere(chosen, self);
}

FH_OPERATOR(InplaceMaskedScatter,
            ("masked_scatter",
             "Where `mask` is true, selfRef takes the elements of `source` in turn. Too few are bad data.",
             Takes(kReals).NotOnOlder()),
            (InOut, selfRef), (In, mask, Takes({DType::kBool, DType::kU8})), (In, source)) {
  RequireSameDType(selfRef, source);
  const std::optional<View> spread = mask.BroadcastTo(selfRef.shape());
  FH_REQUIRE(spread, "mask has shape {}, which does not broadcast to selfRef's {}", mask.shape(),
             selfRef.shape());
  if (selfRef.empty()) return;
  const Expr chosen(call, *spread);
  const View counts = CountsSoFar(chosen);
  if (source.size() < selfRef.size())
    AddIndexCheck(call.plan(), counts.Flatten()->Slice(0, counts.size() - 1, 1), source.size() + 1);
  // Before the first true one this reads the last element, to no effect.
  if (!source.empty())
    Store(selfRef, Where(chosen, ElementsAt(AddFlattened(call.plan(), source), Expr(call, counts) - 1).Read(),
                         selfRef));
}

}  // namespace foothill::ops
