// Elementwise operators on lists of tensors, as optimizers use them. To work in place, a client passes the
// same tensors as an input and as out.
#include "operators/schema/declare.h"

namespace foothill::ops {

namespace {

constexpr Support kFloatItems = Takes(kFloats).Tolerating(kFloat64).NotOnOlder().OfAnyRank();
constexpr Support kItems =
    Takes(kFloats + DTypeSet{DType::kI32}).Tolerating(kFloat64 + kIntegers).NotOnOlder().OfAnyRank();
constexpr Support kSummedItems = Takes(kFloats + kIntegers - DTypeSet{DType::kI64})
                                     .Tolerating(kFloat64 + kIntegers)
                                     .NotOnOlder()
                                     .OfAnyRank();

void RequireCount(const char* name, size_t count, Tensors out) {
  FH_REQUIRE(count == out.size(), "{} has {} entries but out has {}", name, count, out.size());
}

// out[i] = value(i), where all the tensors of one position are alike.
void StoreEach(Tensors out, std::initializer_list<Tensors> inputs, const std::function<Expr(size_t)>& value) {
  for (const Tensors input : inputs) RequireCount("an input", input.size(), out);
  for (size_t i = 0; i < out.size(); ++i) {
    for (const Tensors input : inputs) RequireAlike(out[i], {&input[i]});
    if (out[i].empty()) continue;
    StoreAnyKind(out[i], value(i));
    out[i].call->builder().NextRound();
  }
}

Expr NumberFor(const Tensor& item, const Scalar& scalar) {
  return ConstantOf(*item.call, scalar, item.dtype, false);
}

// Entry i of a tensor of scalars.
Expr NumberFor(const Tensor& item, const Tensor& scalars, size_t i) {
  const Expr number = Single(Seen(scalars, scalars.Slice(0, static_cast<int64_t>(i), 1)));
  return IsWhole(item.dtype) ? As(number, item.dtype) : Widened(number);
}

// Some of the chip's kernels compute float16 as it is, and so round after each operation.
Expr RoundedIfFloat16(const Expr& x) { return x.dtype == DType::kF16 ? Widened(x) : x; }

// combine(a, b) * factor, in the order of those kernels.
Expr ScaledTerm(Expr (*combine)(const Expr&, const Expr&), const Tensor& a, const Tensor& b,
                const Expr& factor) {
  if (a.dtype != DType::kF16) return combine(a * factor, b);
  return Widened(As(Widened(combine(a, b)) * factor, a.dtype));
}

}  // namespace

// The two forms of x OP scalar, where `formula` is of x and y.
#define FH_FOREACH_SCALARS(name, header, meaning, support, formula)                                       \
  FH_OPERATOR(Foreach##name##ScalarV2,                                                                    \
              ("foreach_" header "_scalar_v2", meaning ", where y is the scalar.", support), (InList, x), \
              (Number, scalar), (OutList, out)) {                                                         \
    StoreEach(out, {x}, [&](size_t i) { return formula(x[i], NumberFor(x[i], scalar)); });                \
  }                                                                                                       \
  FH_OPERATOR(Foreach##name##ScalarList,                                                                  \
              ("foreach_" header "_scalar_list", meaning ", where y is each item's own scalar.", support, \
               ACLNN_ERR_PARAM_NULLPTR, "out"),                                                           \
              (InList, x), (NumberList, scalars), (OutList, out)) {                                       \
    RequireCount("scalars", scalars.size(), out);                                                         \
    StoreEach(out, {x}, [&](size_t i) { return formula(x[i], NumberFor(x[i], scalars[i])); });            \
  }

FH_FOREACH_SCALARS(Add, "add", "x + y", kSummedItems, operator+)
FH_FOREACH_SCALARS(Sub, "sub", "x - y", kItems, operator-)
FH_FOREACH_SCALARS(Mul, "mul", "x * y", kItems, operator*)
FH_FOREACH_SCALARS(Div, "div", "x / y", kFloatItems, operator/)
FH_FOREACH_SCALARS(Pow, "pow", "x to the power of y", kItems, Power)
FH_FOREACH_SCALARS(Maximum, "maximum", "max(x, y)", kItems, Maximum)
FH_FOREACH_SCALARS(Minimum, "minimum", "min(x, y)", kItems, Minimum)

FH_OPERATOR(ForeachAddListV2, ("foreach_add_list_v2", "x1 + alpha * x2.", kSummedItems), (InList, x1),
            (InList, x2), (Number, alpha), (OutList, out)) {
  StoreEach(out, {x1, x2}, [&](size_t i) { return x1[i] + x2[i] * NumberFor(x2[i], alpha); });
}

FH_OPERATOR(ForeachSubListV2, ("foreach_sub_list_v2", "x1 - alpha * x2.", kSummedItems), (InList, x1),
            (InList, x2), (Number, alpha), (OutList, out)) {
  StoreEach(out, {x1, x2},
            [&](size_t i) { return x1[i] - RoundedIfFloat16(x2[i] * NumberFor(x2[i], alpha)); });
}

FH_OPERATOR(ForeachMulList, ("foreach_mul_list", "x1 * x2.", kSummedItems), (InList, x1), (InList, x2),
            (OutList, out)) {
  StoreEach(out, {x1, x2}, [&](size_t i) { return x1[i] * x2[i]; });
}

FH_OPERATOR(ForeachDivList, ("foreach_div_list", "x1 / x2.", kFloatItems), (InList, x1), (InList, x2),
            (OutList, out)) {
  StoreEach(out, {x1, x2}, [&](size_t i) { return x1[i] / x2[i]; });
}

FH_OPERATOR(ForeachMaximumList,
            (.header = "foreach_maximum_list", .meaning = "max(x1, x2).", .support = kItems,
             .odd_const = "out"),
            (InList, x1), (InList, x2), (OutList, out)) {
  StoreEach(out, {x1, x2}, [&](size_t i) { return Maximum(x1[i], x2[i]); });
}

FH_OPERATOR(ForeachMinimumList,
            (.header = "foreach_minimum_list", .meaning = "min(x1, x2).", .support = kItems,
             .odd_const = "out"),
            (InList, x1), (InList, x2), (OutList, out)) {
  StoreEach(out, {x1, x2}, [&](size_t i) { return Minimum(x1[i], x2[i]); });
}

FH_OPERATOR(ForeachAddcmulScalarV2, ("foreach_addcmul_scalar_v2", "x1 + scalar * x2 * x3.", kItems),
            (InList, x1), (InList, x2), (InList, x3), (Number, scalar), (OutList, out)) {
  StoreEach(out, {x1, x2, x3}, [&](size_t i) { return x1[i] + x2[i] * NumberFor(x1[i], scalar) * x3[i]; });
}

FH_OPERATOR(ForeachAddcdivScalarV2, ("foreach_addcdiv_scalar_v2", "x1 + scalar * x2 / x3.", kFloatItems),
            (InList, x1), (InList, x2), (InList, x3), (Number, scalar), (OutList, out)) {
  StoreEach(out, {x1, x2, x3},
            [&](size_t i) { return x1[i] + ScaledTerm(operator/, x2[i], x3[i], NumberFor(x1[i], scalar)); });
}

FH_OPERATOR(ForeachAddcmulScalarList,
            (.header = "foreach_addcmul_scalar_list", .meaning = "x1 + scalars[i] * x2 * x3 for item i.",
             .support = kItems, .odd_const = "out"),
            (InList, x1), (InList, x2), (InList, x3), (In, scalars), (OutList, out)) {
  RequireShape(scalars, {std::ssize(out)});
  StoreEach(out, {x1, x2, x3}, [&](size_t i) {
    return x1[i] + ScaledTerm(operator*, x2[i], x3[i], NumberFor(x1[i], scalars, i));
  });
}

FH_OPERATOR(ForeachAddcdivScalarList,
            ("foreach_addcdiv_scalar_list", "x1 + scalars[i] * x2 / x3 for item i.", kFloatItems),
            (InList, x1), (InList, x2), (InList, x3), (In, scalars), (OutList, out)) {
  RequireShape(scalars, {std::ssize(out)});
  StoreEach(out, {x1, x2, x3}, [&](size_t i) {
    return x1[i] + ScaledTerm(operator/, x2[i], x3[i], NumberFor(x1[i], scalars, i));
  });
}

FH_OPERATOR(ForeachLerpScalar, ("foreach_lerp_scalar", "x1 + weight * (x2 - x1).", kFloatItems), (InList, x1),
            (InList, x2), (Number, weight), (OutList, out)) {
  const double share = weight.Real();
  // As Lerp, but only the half that the weight calls for is computed.
  StoreEach(out, {x1, x2}, [&](size_t i) {
    return std::abs(share) < 0.5 ? x1[i] + (x2[i] - x1[i]) * share : x2[i] - (x2[i] - x1[i]) * (1 - share);
  });
}

FH_OPERATOR(ForeachSqrt, ("foreach_sqrt", "The square root of x.", kFloatItems), (InList, x),
            (OutList, out)) {
  StoreEach(out, {x}, [&](size_t i) { return Sqrt(x[i]); });
}

FH_OPERATOR(ForeachNorm,
            (.header = "foreach_norm", .meaning = "For each item, its p-norm, where p is the scalar.",
             .support = kFloatItems, .odd_const = "out"),
            (InList, x), (Number, scalar), (OutList, out)) {
  RequireCount("x", x.size(), out);
  for (size_t i = 0; i < x.size(); ++i, call.builder().NextRound()) {
    call.RequireSupported(x[i]);
    Store(Single(out[i], x[i].rank()),
          VectorNorm(Widened(x[i]), scalar.Real(), AxesOrAll("dim", {}, x[i].rank())));
  }
}

}  // namespace foothill::ops
