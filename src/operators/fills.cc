// Operators that fill a tensor, or some of its slices.
#include "ops/declare.h"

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
            (Out, selfRef)) {
  const Scalar one{{"one"}, DType::kU8, {1}};
  AddFill(call.plan(), call.plan().AddConstant(one.As(selfRef.dtype)), selfRef);
}

FH_OPERATOR(InplaceFillTensor,
            ("fill_tensor", "Sets every element to the one of `value`.",
             Takes(kReals - kFloat64 + kWideUnsigned).Tolerating(kNumbers - kBFloat16)),
            (Out, selfRef), (In, value)) {
  AddCopy(call.plan(), *Single(value).BroadcastTo(selfRef.shape()), selfRef);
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

}  // namespace foothill::ops
