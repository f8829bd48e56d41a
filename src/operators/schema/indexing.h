// Reaching a tensor by computed indices.
#pragma once

#include "operators/schema/store.h"

namespace foothill::ops {

// A tensor, of which some axes are picked by computed indices. Negative ones count from the end.
class Indexed {
 public:
  // `rest` has the other axes, and extent 1 where those of the indices go.
  Indexed(Call& call, const View& rest, const Axes& picked, std::span<const Expr> indices);

  Expr Read() const;
  // Where indices are equal, the last in row-major order wins, or they are combined in that order. Sums and
  // products of 16-bit floats are rounded once.
  void Write(const Expr& value, Combiner combiner = Combiner::kReplace) const;
  // Only where the condition holds, which the caller promises is never twice for one element.
  void WriteWhere(const Expr& condition, const Expr& value) const;
  // A table in the workspace, not yet written, whose picked elements coincide just as these do. Its size goes
  // by theirs, however large this table is.
  Indexed Scratch(DType dtype) const;

 private:
  Call& call_;
  Axes picked_;
  FixedVector<Builder::Value, kMaxRank> indices_;
  Builder::Value table_;
  Builder::Value offset_;
};

// Those that count from the end, as from the start. One that is out of range stays as it is.
Expr Wrapped(const Expr& index, int64_t extent);

// Of the flattened view, which is read where it lies. No value from before may be used again.
Indexed ElementsInOrder(const View& view, const Tensor& index);

// `index` takes the place of one axis, and broadcasts with the others.
inline Indexed SlicesAt(const View& table, size_t axis, const Expr& index) {
  return {*index.call, table.Slice(axis, 0, 1), {table.axes[axis]}, {{index}}};
}

inline Indexed AlongLastAxis(const View& rows, const Expr& index) {
  return SlicesAt(rows, rows.rank() - 1, index);
}

// Of a view of rank 1. They have the shape of `index`.
inline Indexed ElementsAt(const View& list, const Expr& index) {
  return {*index.call, {list.origin, list.dtype, {}}, list.axes, {{index}}};
}

// The position along one axis, in a shape that is 1 on the others.
inline Expr PositionOn(Call& call, size_t axis, size_t rank, int64_t extent) {
  Shape line = View{}.WithUnitAxes(0, rank).shape();
  line[axis] = extent;
  return Coordinate(call, line, axis);
}

// `out` becomes the sum of what `add` adds to a view of zeros. Those are of the type that out is computed in.
inline void StoreAddedUp(const Tensor& out, const std::function<void(const View&)>& add) {
  if (out.empty()) return;
  Plan& plan = out.call->plan();
  const DType wide = Widened(out).dtype;
  const View sums = wide == out.dtype ? View(out) : AddTemporary(plan, wide, out.shape());
  AddZeros(plan, sums);
  add(sums);
  if (wide != out.dtype) AddCopy(plan, sums, out);
}

}  // namespace foothill::ops
