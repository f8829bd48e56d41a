// Losses and their gradients.
#include "ops/declare.h"

namespace foothill::ops {

namespace {

enum class Reduction : int64_t { kNone, kMean, kSum };

Reduction ReductionOf(int64_t code) {
  FH_REQUIRE(0 <= code && code <= 2,
             "reduction is {} but must be 0 for none, 1 for the mean or 2 for the sum", code);
  return Reduction{code};
}

constexpr Support kTargets = Takes(kIndices + DTypeSet{DType::kU8});

// For each row of self, the class that its target names.
struct Classes {
  Classes(const Tensor& self, const Tensor& target, const Tensor& weights, int64_t ignored)
      : rows(Rows(self, target)),
        is_ignored(Equal(Seen(target, target.AtLeast1d()), IntegerOf(*self.call, ignored, DType::kI64))),
        index(Kept(Where(is_ignored, 0, As(Seen(target, target.AtLeast1d()), DType::kI64)))) {
    RequireSameDType(self, weights);
    RequireShape(weights, {rows.extent(1)});
    AddIndexCheck(self.call->plan(), index, rows.extent(1));
    weight = Where(is_ignored, 0,
                   Widened(Indexed(*self.call, weights.Slice(0, 0, 1), weights.axes, {{index}}).Read()));
  }

  static View Rows(const Tensor& self, const Tensor& target) {
    RequireRank(self, 1, 2);
    const View all = self.WithUnitAxes(0, 2 - self.rank());
    RequireShape(Seen(target, target.AtLeast1d()), {all.extent(0)});
    FH_REQUIRE(all.extent(1) > 0, "self has shape {} but must have a class", self.shape());
    return all;
  }

  Indexed In(const View& matrix) const {
    return {*index.call, {matrix.origin, matrix.dtype, {matrix.axes[0]}}, {matrix.axes[1]}, {{index}}};
  }

  View rows;
  Expr is_ignored;
  Tensor index;
  Expr weight = 0;
};

}  // namespace

FH_OPERATOR(
    NLLLoss,
    ("nll_loss",
     "-weight[target] * self[target] for each row. Reduction 0 is none, 1 the mean by weight, and 2 the sum.",
     Takes(kFloats)),
    (In, self), (In, target, kTargets), (In, weight), (Int64, reduction), (Int64, ignoreIndex), (Out, out),
    (Out, totalWeightOut)) {
  const Classes classes(self, target, weight, ignoreIndex);
  const Expr losses = Where(classes.is_ignored, 0, -classes.weight * classes.In(classes.rows).Read());
  if (ReductionOf(reduction) == Reduction::kNone) return Store(Seen(out, out.AtLeast1d()), losses);
  const AxisSet all = LastAxes(1, 1);
  const Expr total = Sum(classes.weight, all);
  Store({{Single(out, 1),
          ReductionOf(reduction) == Reduction::kMean ? Sum(losses, all) / total : Sum(losses, all)},
         {Single(totalWeightOut, 1), total}});
}

FH_OPERATOR(NLLLossBackward, ("nll_loss_backward", "The gradient of NLLLoss.", Takes(kFloats).NotOn310P()),
            (In, gradOutput), (In, self), (In, target, kTargets), (In, weight), (Int64, reduction),
            (Int64, ignoreIndex), (In, totalWeight), (Out, out)) {
  RequireAlike(self, {&out});
  const Classes classes(self, target, weight, ignoreIndex);
  const Tensor given = ReductionOf(reduction) == Reduction::kNone ? Seen(gradOutput, gradOutput.AtLeast1d())
                                                                  : Single(gradOutput);
  if (given.rank() > 0) RequireShape(given, classes.index.shape());
  const Expr gradient =
      ReductionOf(reduction) == Reduction::kMean ? Widened(given) / Single(totalWeight) : given;
  const Tensor picked = Kept(Where(classes.is_ignored, 0, -classes.weight * gradient));
  AddZeros(call.plan(), out);
  classes.In(out.WithUnitAxes(0, 2 - out.rank())).Write(picked);
}

FH_OPERATOR(MseLoss, ("mse_loss", "(self - target)^2, with a reduction as for NLLLoss.", Takes(kFloats)),
            (In, self), (In, target), (Int64, reduction), (Out, out)) {
  const Expr error = Widened(self) - target;
  if (ReductionOf(reduction) == Reduction::kNone) return Store(out, error * error);
  const size_t rank = error.form().rank();
  const auto count =
      static_cast<double>(ReductionOf(reduction) == Reduction::kMean ? error.form().size() : 1);
  FH_REQUIRE(error.form().size() <= kMaxBytes, "the errors have shape {}, which is over the limit of 2^60",
             error.form().shape());
  Store(Single(out, rank), Sum(error * error, LastAxes(rank, rank)) / count);
}

FH_OPERATOR(MseLossBackward, ("mse_loss_backward", "The gradient of MseLoss.", Takes(kFloats).NotOn910()),
            (In, gradOutput), (In, self), (In, target), (Int64, reduction), (Out, out)) {
  const auto count = static_cast<double>(ReductionOf(reduction) == Reduction::kMean ? out.size() : 1);
  Store(out, (Widened(self) - target) * (2 / count) * gradOutput);
}

FH_OPERATOR(SoftmaxCrossEntropyWithLogits,
            (.header = "softmax_cross_entropy_with_logits",
             .meaning = "For each row, loss = -sum(labels * log(softmax(features))), and backprop = "
                        "softmax(features) - labels.",
             .support = Takes(kFloats), .odd_const = "labels"),
            (In, features), (In, labels), (Out, loss), (Out, backprop)) {
  RequireRank(features, 2, 2);
  RequireShape(labels, features.shape());
  RequireShape(loss, {features.extent(0)});
  const AxisSet row = LastAxes(1, 2);
  const Expr shifted = Widened(features) - Max(Widened(features), row);
  const Expr powers = Exp(shifted);
  const Expr sum = Sum(powers, row);
  Store({{backprop, powers / sum - labels},
         {{loss.WithUnitAxes(1, 1), loss.name}, Sum(labels * (Log(sum) - shifted), row)}});
}

}  // namespace foothill::ops
