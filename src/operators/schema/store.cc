#include "operators/schema/store.h"

#include "plan/primitives.h"

namespace foothill::ops {
namespace {

// Unlike Widened, it does not round a value that is already held so.
Builder::Value Computed(const Expr& x) {
  return x.call->builder().Convert(x.value, primitives::Widened(x.dtype));
}

Builder::Output OutputOf(const Tensor& out, const Expr& value) {
  FH_REQUIRE(std::ranges::equal(out.axes, value.form().axes, {}, &Axis::extent, &Axis::extent),
             "{} has shape {} but the result has shape {}", out.name, out.shape(), value.form().shape());
  return {&out, As(value, out.dtype).value};
}

void RequireStorable(const Tensor& out, const Expr& value) {
  FH_CHECK(CanStore(value.dtype, out.dtype), kBadDType,
           "{} is {}, which is too low a kind of type to store the result's {}", out.name, out.dtype,
           value.dtype);
}

}  // namespace

void Store(const Tensor& out, const Expr& value) {
  RequireStorable(out, value);
  StoreAnyKind(out, value);
}

void StoreAlike(const Tensor& out, const Expr& value) {
  FH_CHECK(out.dtype == value.dtype, kBadDType, "{} is {} but must be {}, as the input is", out.name,
           out.dtype, value.dtype);
  StoreAnyKind(out, value);
}

void StoreAnyKind(const Tensor& out, const Expr& value) {
  value.call->builder().Store({{OutputOf(out, value)}});
}

void Store(std::initializer_list<Result> results) {
  FixedVector<Builder::Output, 8> outputs;
  for (const auto& [out, value] : results) {
    if (out.missing) continue;
    RequireStorable(out, value);
    outputs.push_back(OutputOf(out, value));
  }
  if (!outputs.empty()) results.begin()->value.call->builder().Store(outputs);
}

Tensor Temporary(Call& call, DType dtype, const Shape& shape) {
  Tensor tensor(AddTemporary(call.plan(), dtype, shape), {"a temporary"});
  tensor.call = &call;
  return tensor;
}

Tensor Kept(const Expr& value) {
  Tensor kept = Temporary(*value.call, value.dtype, value.form().shape());
  Store(kept, value);
  return kept;
}

Tensor KeptProduct(Call& call, const View& a, const View& b) {
  const size_t rank = b.rank();
  Shape shape = b.shape();
  shape[rank - 2] = a.extent(rank - 2);
  Tensor product = Temporary(call, b.dtype, shape);
  if (a.dtype == DType::kF32 && b.dtype == DType::kF32) {
    AddProduct(call.plan(), a, b, product);
  } else {
    Store(Seen(product, product.WithUnitAxes(rank - 1, 1)),
          Sum(Expr(call, a.WithUnitAxes(rank, 1)) * Expr(call, b.WithUnitAxes(rank - 2, 1)),
              AxisSet{1} << (rank - 1)));
  }
  return product;
}

void StoreSum(const Tensor& out, const Expr& value) {
  if (out.missing) return;
  const size_t rank = std::max(value.form().rank(), out.rank());
  const Tensor to(out.WithUnitAxes(0, rank - out.rank()), out.name);
  AxisSet axes = 0;
  for (size_t a = 0; a < rank; ++a) axes |= AxisSet{to.extent(a) == 1} << a;
  if (!to.empty()) Store(to, Sum(value, axes));
}

std::optional<Tensor> ReducedOutput(const Tensor& out, const Shape& whole, AxisSet axes, bool keeps) {
  const auto is_reduced = [axes](size_t axis) { return (axes >> axis & 1) != 0; };
  Shape shape;
  for (size_t a = 0; a < whole.size(); ++a) {
    if (keeps || !is_reduced(a)) shape.push_back(is_reduced(a) ? 1 : whole[a]);
  }
  std::optional<View> to = Call::Result(out, shape, Fit::kAnySingle);
  if (!to) return std::nullopt;
  for (size_t a = 0; a < whole.size() && !keeps; ++a) {
    if (is_reduced(a)) to->InsertAxis(a);
  }
  return Tensor(*to, out.name);
}

void StoreIndexOfMax(const Tensor& out, const Expr& x, size_t axis) {
  x.call->builder().StoreIndexOfMax(out, Computed(x), axis);
}

void StoreRunning(Combiner combiner, const View& to, const Expr& x, AxisSet axes) {
  x.call->builder().StoreRunning(combiner, to, Computed(x), axes);
}

Tensor KeptRunning(Combiner combiner, const Expr& x, AxisSet axes) {
  Tensor kept = Temporary(*x.call, x.dtype, x.form().shape());
  StoreRunning(combiner, kept, x, axes);
  return kept;
}

View CountsSoFar(const Expr& truths) {
  const Shape shape = truths.form().shape();
  View counts = AddTemporary(truths.call->plan(), DType::kI64, shape);
  StoreRunningSum(counts, As(As(truths, DType::kBool), DType::kI64), LastAxes(shape.size(), shape.size()));
  return counts;
}

}  // namespace foothill::ops
