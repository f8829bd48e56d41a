// Operators that fill a tensor, or some of its slices.
#include "operators/schema/declare.h"

namespace foothill::ops {

FH_OPERATOR(Arange,
            ("arange",
             "start, start + step and so on, in row-major order until `out` is full, whatever its shape.",
             Takes(kFloats + kFloat64 + kIndices).Tolerating(kReals - kFloats)),
            (Number, start), (Number, end), (Number, step), (Out, out)) {
  FH_REQUIRE(step.Real() > 0 ? start.Real() <= end.Real() : step.Real() < 0 && start.Real() >= end.Real(),
             "step is {}, which does not lead from {} to {}", step.Real(), start.Real(), end.Real());
  if (out.empty()) return;
  const DType dtype = out.dtype == DType::kI64 ? out.dtype : DType::kF64;
  FillReshaped(call.plan(), out, {out.size()}, [&](const View& to) {
    StoreAnyKind({to, out.name}, ConstantOf(call, start, dtype) + As(Coordinate(call, to.shape(), 0), dtype) *
                                                                      ConstantOf(call, step, dtype));
  });
}

FH_OPERATOR(InplaceOne,
            (.header = "ones", .meaning = "Sets every element to 1.", .support = Takes(kReals + kUInt16),
             .odd_const = "selfRef"),
            (Filled, selfRef)) {
  const Scalar one{{"one"}, DType::kU8, {1}};
  AddFill(call.plan(), call.plan().AddConstant(one.As(selfRef.dtype)), selfRef);
}

FH_OPERATOR(InplaceFillTensor,
            ("fill_tensor", "Sets every element to the one of `value`.",
             Takes(kReals - kFloat64 + kWideUnsigned).Tolerating(kNumbers - kBFloat16)),
            (Filled, selfRef), (In, value)) {
  const View to = WithoutRepeats(selfRef);
  AddCopy(call.plan(), *Single(value).BroadcastTo(to.shape()), to);
}

FH_UNARY(IndexFillTensor,
         ("index_fill_tensor",
          "self, with `value` in the slices along `dim` that `index` names. Negative indices wrap.",
          Takes(kFloats + kIndices + kBool).Tolerating(kReals - kFloats).NotOnOlder()),
         (Int64, dim), (IntList, index), (Number, value)) {
  RequireSameDType(self, out);
  RequireShape(out, self.shape());
  const View to = out.AtLeast1d();
  const size_t axis = AxisOf({"dim"}, dim, to.rank());
  const int64_t extent = to.extent(axis);
  std::vector<int64_t> wrapped;
  for (const int64_t i : index) {
    FH_CHECK(-extent <= i && i < extent, kBadAxis, "index[{}] is {} but axis {} has {} slices",
             wrapped.size(), i, axis, extent);
    wrapped.push_back(i < 0 ? i + extent : i);
  }
  Plan& plan = call.plan();
  const ElementBytes element = value.As(out.dtype);
  if (&self != &out) AddCopy(plan, self, out);
  if (wrapped.empty()) return;
  const Place indices =
      plan.AddConstant({reinterpret_cast<const Byte*>(wrapped.data()), wrapped.size() * sizeof(int64_t)});
  const View single{plan.AddConstant(std::span(element).first(out.width())), out.dtype, {}};
  Shape shape = to.shape();
  shape[axis] = std::ssize(wrapped);
  AddGather(plan, *single.BroadcastTo(shape), to, axis, View::Dense(indices, DType::kI64, {shape[axis]}),
            IndexedSide::kDestination);
}

// In float64. Each half counts from its own end, so that both ends are exact.
static Expr EvenlySpaced(double start, double end, int64_t steps, const Tensor& out) {
  RequireShape(out, {steps});
  const Expr i = As(Coordinate(*out.call, {steps}, 0), DType::kF64);
  const auto last = static_cast<double>(std::max<int64_t>(steps - 1, 1));
  const double step = (end - start) / last;
  return Where(last > 2 * i, start + i * step, end - (last - i) * step);
}

FH_OPERATOR(Linspace,
            ("linspace", "`steps` evenly spaced numbers from start to end.",
             Takes(kReals - kBool - DTypeSet{DType::kI64}).Tolerating(kIntegers)),
            (Number, start), (Number, end), (Int64, steps), (Out, out)) {
  const auto bound = [&](const Scalar& x) { return IsWhole(out.dtype) ? std::trunc(x.Real()) : x.Real(); };
  StoreAnyKind(out, EvenlySpaced(bound(start), bound(end), steps, out));
}

FH_OPERATOR(LogSpace,
            (.header = "logspace", .meaning = "`base` to the power of what Linspace gives.",
             .support = Takes(kFloats).NotOnOlder(), .odd_const = "result"),
            (Number, start), (Number, end), (Int64, steps), (Double, base), (Out, result)) {
  Store(result, Power(base, EvenlySpaced(start.Real(), end.Real(), steps, result)));
}

FH_OPERATOR(Eye,
            ("eye", "An n by m matrix with 1 on its diagonal, and 0 elsewhere.", Takes(kReals - kFloat64)),
            (Int64, n), (Int64, m), (Out, out)) {
  RequireShape(out, {n, m});
  Store(out, Equal(Coordinate(call, {n, m}, 0), Coordinate(call, {n, m}, 1)));
}

FH_OPERATOR(
    OneHot,
    ("one_hot",
     "A new axis of numClasses, with onValue at the position that self names, and offValue elsewhere.",
     Takes(kBasic - kBool - kBFloat16)),
    (In, self, Takes(kIndices, {DType::kU8})), (Int, numClasses), (In, onValue), (In, offValue),
    (Int64, axis), (Out, out)) {
  FH_REQUIRE(numClasses >= 0, "numClasses is {} but may not be negative", numClasses);
  const size_t at = AxisOf({"axis"}, axis, self.rank() + 1);
  Shape line = View{}.WithUnitAxes(0, self.rank() + 1).shape();
  line[at] = numClasses;
  Store(out, Where(Equal(Seen(self, self.WithUnitAxes(at, 1)), Coordinate(call, line, at)), Single(onValue),
                   Single(offValue)));
}

}  // namespace foothill::ops
