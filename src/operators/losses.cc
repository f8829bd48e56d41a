// Losses and their gradients.
#include "operators/schema/declare.h"
#include "operators/schema/indexing.h"
#include "operators/schema/search.h"

namespace foothill::ops {

namespace {

enum class Reduction : int64_t { kNone, kMean, kSum };

Reduction ReductionOf(int64_t code) {
  FH_REQUIRE(0 <= code && code <= 2,
             "reduction is {} but must be 0 for none, 1 for the mean or 2 for the sum", code);
  return Reduction{code};
}

constexpr Support kTargets = Takes(kIndices + DTypeSet{DType::kU8});

Expr Total(const Expr& losses) {
  const Shape shape = losses.form().shape();
  FH_REQUIRE(Size(shape) <= kMaxBytes, "the losses have shape {}, which is over the limit of 2^60", shape);
  return Sum(losses, LastAxes(shape.size(), shape.size()));
}

void StoreReduced(const Tensor& out, const Expr& losses, int64_t reduction) {
  if (ReductionOf(reduction) == Reduction::kNone) return StoreAnyKind(out, losses);
  const Shape shape = losses.form().shape();
  const Expr sum = Total(losses);
  StoreAnyKind(Single(out, shape.size()), ReductionOf(reduction) == Reduction::kMean
                                              ? AsInexact(sum) / static_cast<double>(Size(shape))
                                              : sum);
}

// The gradient of each loss that went into a reduction. There are as many as `out` has elements.
Expr Unreduced(const Tensor& gradient, int64_t reduction, const Tensor& out) {
  return Widened(gradient) / static_cast<double>(ReductionOf(reduction) == Reduction::kMean ? out.size() : 1);
}

// KlDiv alone has a fourth reduction: the sum, over the length of the first axis.
constexpr int64_t kBatchMean = 3;

double BatchOf(const View& losses) { return losses.rank() == 0 ? 1 : static_cast<double>(losses.extent(0)); }

Expr UnreducedOfKlDiv(const Tensor& gradient, int64_t reduction, const Tensor& out) {
  return reduction == kBatchMean ? Widened(gradient) / BatchOf(out) : Unreduced(gradient, reduction, out);
}

Expr Times(const Expr& x, const Tensor& factor) { return factor.missing ? x : x * factor; }

// As in PyTorch, so that a sure mistake has a finite loss.
Expr BoundedLog(const Expr& log) { return Maximum(log, -100); }

void RequireBeta(double beta) { FH_REQUIRE(beta >= 0, "beta is {} but may not be negative", beta); }

// The classes that a target names, on axis 1 of self or its only one. Each view here has that axis, with
// extent 1.
struct Classes {
  Classes(const Tensor& self, const Tensor& target, const Tensor& weights, int64_t ignored)
      : axis(self.rank() > 1 ? 1 : 0),
        scores(self),
        is_ignored(Equal(ByRow(target), IntegerOf(*self.call, ignored, DType::kI64))),
        index(Kept(Where(is_ignored, 0, As(ByRow(target), DType::kI64)))) {
    RequireSameDType(self, weights);
    RequireShape(weights, {self.extent(axis)});
    AddIndexCheck(self.call->plan(), AddFlattened(self.call->plan(), index), self.extent(axis));
    weight = Where(
        is_ignored, 0,
        Widened(Indexed(*self.call, {weights.origin, weights.dtype, {}}, weights.axes, {{index}}).Read()));
  }

  Tensor ByRow(const Tensor& tensor) const {
    if (axis == 0) return Single(tensor, 1);
    Shape shape = scores.shape();
    shape.erase(axis);
    RequireShape(tensor, shape);
    return Seen(tensor, tensor.WithUnitAxes(axis, 1));
  }
  Indexed In(const View& x) const { return {*index.call, x.Slice(axis, 0, 1), {x.axes[axis]}, {{index}}}; }

  void StoreLoss(int64_t reduction, const Tensor& out, const Tensor& total_out) const {
    const Expr losses = Where(is_ignored, 0, -weight * In(scores).Read());
    if (ReductionOf(reduction) == Reduction::kNone) return Store(ByRow(out), losses);
    const AxisSet all = LastAxes(scores.rank(), scores.rank());
    const Expr total = Sum(weight, all);
    Store({{Single(out, scores.rank()),
            ReductionOf(reduction) == Reduction::kMean ? Sum(losses, all) / total : Sum(losses, all)},
           {Single(total_out, scores.rank()), total}});
  }

  void StoreGradient(const Tensor& given, int64_t reduction, const Tensor& total, const Tensor& out) const {
    RequireAlike(scores, {&out});
    const Expr each = ReductionOf(reduction) == Reduction::kNone ? ByRow(given) : Single(given);
    const Tensor picked = Kept(
        Where(is_ignored, 0,
              -weight * (ReductionOf(reduction) == Reduction::kMean ? Widened(each) / Single(total) : each)));
    AddZeros(out.call->plan(), out);
    In(out).Write(picked);
  }

  size_t axis;
  const Tensor& scores;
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
  RequireRank(self, 1, 2);
  Classes(self, target, weight, ignoreIndex).StoreLoss(reduction, out, totalWeightOut);
}

FH_OPERATOR(NLLLossBackward, ("nll_loss_backward", "The gradient of NLLLoss.", Takes(kFloats).NotOn310P()),
            (In, gradOutput), (In, self), (In, target, kTargets), (In, weight), (Int64, reduction),
            (Int64, ignoreIndex), (In, totalWeight), (Out, out)) {
  RequireRank(self, 1, 2);
  Classes(self, target, weight, ignoreIndex).StoreGradient(gradOutput, reduction, totalWeight, out);
}

FH_OPERATOR(NLLLoss2d, ("nll_loss2d", "NLLLoss of each pixel.", Takes(kFloats)), (In, self),
            (In, target, kTargets), (In, weight), (Int64, reduction), (Int64, ignoreIndex), (Out, out),
            (Out, totalWeightOut)) {
  RequireRank(self, 4, 4);
  Classes(self, target, weight, ignoreIndex).StoreLoss(reduction, out, totalWeightOut);
}

FH_OPERATOR(NLLLoss2dBackward,
            (.header = "nll_loss2d_backward", .meaning = "The gradient of NLLLoss2d.",
             .support = Takes(kFloats).NotOn310P(), .odd_const = "totalWeight"),
            (In, gradOutput), (In, self), (In, target, kTargets), (In, weight), (Int64, reduction),
            (Int64, ignoreIndex), (In, totalWeight), (Out, out)) {
  RequireRank(self, 4, 4);
  Classes(self, target, weight, ignoreIndex).StoreGradient(gradOutput, reduction, totalWeight, out);
}

FH_OPERATOR(MseLoss,
            ("mse_loss", "(self - target)^2, with a reduction as for NLLLoss.",
             Takes(kFloats).Casting(Casts::kPerhaps)),
            (In, self), (In, target), (Int64, reduction), (Out, out)) {
  const Expr error = Widened(self) - target;
  StoreReduced(out, error * error, reduction);
}

FH_OPERATOR(MseLossBackward,
            ("mse_loss_backward", "The gradient of MseLoss.",
             Takes(kFloats).Casting(Casts::kPerhaps).NotOn910()),
            (In, gradOutput), (In, self), (In, target), (Int64, reduction), (Out, out)) {
  Store(out, (Widened(self) - target) * (2 * Unreduced(gradOutput, reduction, out)));
}

FH_OPERATOR(L1Loss,
            ("l1_loss", "abs(self - target), with a reduction as for NLLLoss.",
             Takes(kFloats + DTypeSet{DType::kI64}).Casting()),
            (In, self), (In, target), (Int64, reduction), (Out, out)) {
  StoreReduced(out, Abs(self - target), reduction);
}

FH_OPERATOR(L1LossBackward,
            ("l1_loss_backward", "The gradient of L1Loss.", Takes(kFloats).Casting(Casts::kPerhaps)),
            (In, gradOutput), (In, self), (In, target), (Int64, reduction), (Out, gradInput)) {
  const Expr gradient = Unreduced(gradOutput, reduction, gradInput);
  Store(gradInput, Where(self > target, gradient, Where(target > self, -gradient, 0)));
}

FH_OPERATOR(BinaryCrossEntropyWithLogits,
            ("binary_cross_entropy_with_logits", "As its namesake in torch.nn.functional.",
             Takes(kFloats).Casting(Casts::kPerhaps)),
            (In, self), (In, target), (OptionalIn, weightOptional), (OptionalIn, posWeightOptional),
            (Int64, reduction), (Out, out)) {
  const Expr x = Widened(self);
  const Expr y = Widened(target);
  const Expr surprise = Softplus(-x);
  StoreReduced(out, Times((1 - y) * x + (Times(y, posWeightOptional) + 1 - y) * surprise, weightOptional),
               reduction);
}

FH_OPERATOR(BinaryCrossEntropyWithLogitsBackward,
            ("binary_cross_entropy_with_logits_backward", "The gradient of BinaryCrossEntropyWithLogits.",
             Takes(kFloats).Casting(Casts::kPerhaps)),
            (In, gradOutput), (In, self), (In, target), (OptionalIn, weightOptional),
            (OptionalIn, posWeightOptional), (Int64, reduction), (Out, out)) {
  const Expr positive = Times(Widened(target), posWeightOptional);
  Store(out, Times(TimesSigmoid(positive + 1 - target, self) - positive, weightOptional) *
                 Unreduced(gradOutput, reduction, out));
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

FH_OPERATOR(BinaryCrossEntropy,
            ("binary_cross_entropy",
             "As its namesake in torch.nn.functional. It is NaN for a self outside [0, 1].",
             Takes(kFloats).Casting(Casts::kPerhaps)),
            (In, self), (In, target), (OptionalIn, weight), (Int64, reduction), (Out, out)) {
  const Expr x = Widened(self);
  const Expr y = Widened(target);
  StoreReduced(out, Times((y - 1) * BoundedLog(Log1p(-x)) - y * BoundedLog(Log(x)), weight), reduction);
}

FH_OPERATOR(BinaryCrossEntropyBackward,
            ("binary_cross_entropy_backward", "The gradient of BinaryCrossEntropy.",
             Takes(kFloats).Casting(Casts::kPerhaps)),
            (In, gradOutput), (In, self), (In, target), (OptionalIn, weightOptional), (Int64, reduction),
            (Out, out)) {
  const Expr x = Widened(self);
  Store(out, Times((x - target) / Maximum((1 - x) * x, 1e-12), weightOptional) *
                 Unreduced(gradOutput, reduction, out));
}

FH_OPERATOR(KlDiv,
            ("kl_div",
             "target * (log(target) - self), with a reduction as for NLLLoss, or 3 for the mean over the "
             "batch. With `logTarget`, target comes as its logarithm.",
             Takes(kFloats).Casting(Casts::kPerhaps)),
            (In, self), (In, target), (Int64, reduction), (Flag, logTarget), (Out, out)) {
  const Expr y = Widened(target);
  const Expr losses = logTarget ? Exp(y) * (y - self) : Where(Not(y), 0, y * Log(y)) - y * self;
  if (reduction != kBatchMean) return StoreReduced(out, losses, reduction);
  StoreAnyKind(Single(out, losses.form().rank()), Total(losses) / BatchOf(losses.form()));
}

FH_OPERATOR(KlDivBackward,
            ("kl_div_backward", "The gradient of KlDiv for self.",
             Takes(kFloats).Casting(Casts::kPerhaps).NotOnOlder()),
            (In, gradOutput), (In, self), (In, target), (Int64, reduction), (Flag, logTarget), (Out, out)) {
  const std::optional<Shape> shape = Broadcast(self.shape(), target.shape());
  FH_REQUIRE(shape, "self has shape {}, which does not broadcast with target's {}", self.shape(),
             target.shape());
  const Expr y = Widened({call, *target.BroadcastTo(*shape)});
  Store(out, (logTarget ? Exp(y) : y) * -UnreducedOfKlDiv(gradOutput, reduction, out));
}

FH_OPERATOR(KlDivTargetBackward,
            ("kl_div_target_backward", "The gradient of KlDiv for target.",
             Takes(kFloats).Casting(Casts::kPerhaps).NotOnOlder()),
            (In, gradOutput), (In, self), (In, target), (Int64, reduction), (Flag, logTarget),
            (Out, gradTarget)) {
  const Expr y = Widened(target);
  const Expr slope = logTarget ? Exp(y) * (y + 1 - self) : Where(Not(y), 0, Log(y) + 1) - self;
  Store(gradTarget, slope * UnreducedOfKlDiv(gradOutput, reduction, gradTarget));
}

FH_OPERATOR(SmoothL1Loss,
            ("smooth_l1_loss", "L1Loss less beta / 2, but error^2 / (2 beta) for an error under beta.",
             Takes(kFloats).Casting(Casts::kPerhaps)),
            (In, self), (In, target), (Int64, reduction), (Float, beta), (Out, result)) {
  RequireBeta(beta);
  const Expr error = Abs(Widened(self) - target);
  StoreReduced(result, Where(beta > error, error * error / (2 * beta), error - beta / 2), reduction);
}

FH_OPERATOR(SmoothL1LossBackward,
            ("smooth_l1_loss_backward", "The gradient of SmoothL1Loss.",
             Takes(kFloats).Casting(Casts::kPerhaps)),
            (In, gradOut), (In, self), (In, target), (Int64, reduction), (Float, beta), (Out, gradInput)) {
  RequireBeta(beta);
  const Expr error = Widened(self) - target;
  const Expr slope = beta == 0 ? Sign(error) : Minimum(Maximum(error / beta, -1), 1);
  Store(gradInput, slope * Unreduced(gradOut, reduction, gradInput));
}

FH_OPERATOR(SoftMarginLoss,
            ("soft_margin_loss", "log(1 + exp(-self * target)), with a reduction as for NLLLoss.",
             Takes(kFloats).Casting(Casts::kPerhaps)),
            (In, self), (In, target), (Int64, reduction), (Out, out)) {
  StoreReduced(out, Softplus(-Widened(self) * target), reduction);
}

FH_OPERATOR(SoftMarginLossBackward,
            ("soft_margin_loss_backward", "The gradient of SoftMarginLoss.",
             Takes(kFloats).Casting(Casts::kPerhaps).NotOn310P()),
            (In, gradOutput), (In, self), (In, target), (Int64, reduction), (Out, out)) {
  const Expr opposite = -Widened(target);
  Store(out, TimesSigmoid(opposite, opposite * self) * Unreduced(gradOutput, reduction, out));
}

FH_OPERATOR(MultilabelMarginLoss,
            ("multilabel_margin_loss",
             "As its namesake in torch.nn.functional. A row's targets end at the first negative one. "
             "isTarget gets 1 for each class that they name.",
             Takes(kFloats).NotOn310P()),
            (In, self), (In, target, Takes(kIndices)), (Int64, reduction), (Out, out),
            (Out, isTarget, Takes(kFloats + kIndices))) {
  RequireRank(self, 0, 2);
  const Tensor x = Seen(self, self.WithUnitAxes(0, 2 - self.rank()));
  const Tensor labels = Seen(target, target.WithUnitAxes(0, 2 - std::min<size_t>(target.rank(), 2)));
  RequireShape(labels, x.shape());
  RequireShape(isTarget, target.shape());
  const int64_t classes = x.extent(1);
  FH_REQUIRE(classes > 0, "self has shape {}, and so no classes", self.shape());
  const AxisSet row = LastAxes(1, 2);
  const Tensor has_ended = KeptRunning(Combiner::kMax, 0 > labels, row);
  const Tensor named = Temporary(call, DType::kBool, x.shape());
  AddZeros(call.plan(), named);
  const Expr label = Where(has_ended, 0, labels);
  AlongLastAxis(named, label).Write(Not(has_ended), Combiner::kSum);

  // A target loses to each other class whose score is over its bar. In sorted order those come first, so a
  // search and a sum so far take the place of a loop over all pairs.
  const Tensor bars = Kept(Where(has_ended, kInfinity, Widened(AlongLastAxis(x, label).Read()) - 1));
  const Tensor others = Kept(Where(Maximum(named, IsNan(x)), -kInfinity, x));
  const Tensor rivals = Seen(x, AddSorted(call.plan(), others, true).first);
  const Tensor count = CountLeading(rivals, x.shape(), [&](const Expr& rival) { return rival > bars; });
  const Tensor sums = KeptRunning(Combiner::kSum, As(rivals, DType::kF64), row);
  const Expr excess = AlongLastAxis(sums, count - 1).Read() - As(count, DType::kF64) * bars;
  const Tensor losses = Kept(Sum(Where(count, excess, 0), row) / static_cast<double>(classes));
  const Expr each(call, View::Dense(losses.origin, losses.dtype, {x.extent(0)}));
  StoreReduced(self.rank() == 2 ? out : Single(out, 1), each, reduction);
  AddCopy(call.plan(), View::Dense(named.origin, named.dtype, isTarget.shape()), isTarget);
}

}  // namespace foothill::ops
