// The usual ways to reach a tensor by computed indices.
#pragma once

#include "ops/store.h"

namespace foothill::ops {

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
