// Connectionist temporal classification: the chance of a target, over all ways to spell it with repeats and
// blanks.
#include "operators/schema/declare.h"
#include "operators/schema/indexing.h"

namespace foothill::ops {

namespace {

Expr LogOfSum(const Expr& a, const Expr& b, const Expr& c) {
  const Expr greatest = Maximum(Maximum(a, b), c);
  const Expr shift = Where(greatest > -kInfinity, greatest, 0);
  return Log(Exp(a - shift) + Exp(b - shift) + Exp(c - shift)) + shift;
}

// A path goes through the states of a target: its labels, with a blank on both sides of each. All chances are
// logarithms, and their tables are [times, batch, states].
class Paths {
 public:
  Paths(const Tensor& scores, const Tensor& targets, Ints input_lengths, Ints target_lengths, int64_t blank)
      : call_(*scores.call), scores_(Batched(scores)), all_times_(times()) {
    FH_REQUIRE(!scores.empty(), "logProbs has shape {} but may not be empty", scores.shape());
    FH_REQUIRE(0 <= blank && blank < scores_.extent(2), "blank is {} but there are {} classes", blank,
               scores_.extent(2));
    FH_REQUIRE(std::ssize(input_lengths) == batch() && std::ssize(target_lengths) == batch(),
               "there are {} input lengths and {} target lengths for a batch of {}", input_lengths.size(),
               target_lengths.size(), batch());
    RequireRank(targets, 1, 2);
    const bool has_rows = targets.rank() == 2;
    if (has_rows) RequireShape(targets, {batch(), targets.extent(1)});
    std::vector<int64_t> starts;
    for (int64_t i = 0, used = 0; i < batch(); used += target_lengths[i++]) {
      const int64_t room = has_rows ? targets.extent(1) : targets.size() - used;
      FH_REQUIRE(0 <= input_lengths[i] && input_lengths[i] <= times(),
                 "inputLengths[{}] is {} but must be from 0 to {}", i, input_lengths[i], times());
      FH_REQUIRE(0 <= target_lengths[i] && target_lengths[i] <= room,
                 "targetLengths[{}] is {} but must be from 0 to {}", i, target_lengths[i], room);
      starts.push_back(has_rows ? i * room : used);
    }
    // No path needs the times after the longest input.
    scores_ = Seen(scores_, scores_.Slice(0, 0, std::max<int64_t>(std::ranges::max(input_lengths), 1)));
    states_ = 2 * std::ranges::max(target_lengths) + 1;
    input_lengths_ = Column(input_lengths);
    target_lengths_ = Column(target_lengths);

    const Expr state = Coordinate(call_, {batch(), states_ + 2 * kMargin}, 1) - kMargin;
    const Expr is_label = As(state & 1, DType::kBool) & (state > 0) & (LastState() > state);
    const Expr position = Where(is_label, Expr(call_, Column(starts)) + WholeQuotient(state, 2), 0);
    const Expr label =
        targets.empty() ? state
                        : As(ElementsAt(AddFlattened(call_.plan(), targets), position).Read(), DType::kI64);
    labels_ = Kept(Where(is_label, label, IntegerOf(call_, blank, DType::kI64)));
    AddIndexCheck(call_.plan(), *labels_.Flatten(), scores_.extent(2));

    // After the end of its input, a path waits in the last state at no cost.
    const Expr score = Widened(SlicesAt(scores_, 2, Shifted(labels_, 0)).Read());
    const Expr waiting = Where(Equal(State(), LastState()), As(IntegerOf(call_, 0), score.dtype), -kInfinity);
    emitted_ = Kept(Where(IsInInput(), Where(State() > LastState(), -kInfinity, score), waiting));
  }

  // With a batch axis, which a single sequence lacks.
  static Tensor Batched(const Tensor& scores) {
    RequireRank(scores, 2, 3);
    return Seen(scores, scores.WithUnitAxes(1, 3 - scores.rank()));
  }

  // The states of a caller's table, which is [batch, times, states] and may have more of them.
  View StatesOf(const Tensor& table) const {
    RequireRank(table, 2, 3);
    View view = table.WithUnitAxes(0, 3 - table.rank());
    RequireShape(Seen(table, view), {batch(), all_times_, std::max(view.extent(2), states_)});
    std::swap(view.axes[0], view.axes[1]);
    return view.Slice(0, 0, times()).Slice(2, 0, states_);
  }

  // An element for each sequence, as a column.
  Tensor ForEach(const Tensor& list) const {
    const Tensor given = Seen(list, list.AtLeast1d());
    RequireShape(given, {batch()});
    return Seen(list, given.WithUnitAxes(1, 1));
  }

  // The chance to reach each state from the start, or the end from each state. Both count the state's own
  // score. The loss goes to `losses` unless that is missing.
  View Walk(bool is_forward, const Tensor& losses) const {
    const int64_t behind = is_forward ? -1 : 1;
    call_.builder().NextRound();
    const Tensor may_skip = Kept(Not(Equal(Shifted(labels_, 0), Shifted(labels_, 2 * behind))));
    // One more time comes before the first, with all paths in one state.
    View table = AddTemporary(call_.plan(), emitted_.dtype, {times() + 1, batch(), states_ + 2 * kMargin});
    const Expr is_start = Equal(Coordinate(call_, table.shape(), 2) - kMargin, is_forward ? 0 : LastState());
    Store({table, {"a temporary"}}, Where(is_start, As(IntegerOf(call_, 0), table.dtype), -kInfinity));
    const auto in_time = [&](const View& view) {
      return is_forward ? view : view.Slice(0, view.extent(0) - 1, view.extent(0), -1);
    };
    const View emitted = in_time(emitted_);
    for (int64_t t = 0; t < times(); ++t) {
      call_.builder().NextRound();
      const View before = table.Slice(0, t, 1);
      Store({table.Slice(0, t + 1, 1).Slice(2, kMargin, states_), {"a temporary"}},
            Expr(call_, emitted.Slice(0, t, 1)) +
                LogOfSum(Shifted(before, 0), Shifted(before, behind),
                         Where(may_skip, Shifted(before, 2 * behind), -kInfinity)));
    }
    call_.builder().NextRound();
    if (!losses.missing) {
      const auto ending = [&](int64_t back) {
        return SlicesAt(table.Slice(0, times(), 1), 2, LastState() + static_cast<double>(kMargin - back))
            .Read();
      };
      const Expr last = ending(0);
      Store(Seen(losses, losses.WithUnitAxes(0, 1)), -LogOfSum(last, ending(1), Minimum(last, -kInfinity)));
    }
    return in_time(table.Slice(0, 1, times()).Slice(2, kMargin, states_));
  }

  void StoreGradient(const Tensor& gradient, Tensor losses, View forward, bool zeroes_infinity,
                     const Tensor& out) const {
    // The saved values of a narrow type have lost too much to be subtracted from each other.
    if (forward.dtype != emitted_.dtype) {
      losses = Temporary(call_, emitted_.dtype, losses.shape());
      forward = Walk(true, losses);
    }
    const View backward = Walk(false, Tensor::Missing({}));
    const Expr through = Expr(call_, forward) + Expr(call_, backward);
    const View shares = AddTemporary(call_.plan(), emitted_.dtype, scores_.shape());
    AddZeros(call_.plan(), shares);
    SlicesAt(shares, 2, Shifted(labels_, 0))
        .Write(Where(through > -kInfinity, Exp(through - Expr(call_, emitted_) + losses), 0), Combiner::kSum);
    // As in PyTorch, the scores are taken to come from a log-softmax, and an impossible target gives NaN.
    const Expr slope = (Exp(Widened(scores_)) - Expr(call_, shares) + (losses - losses)) * gradient;
    AddZeros(call_.plan(), out.Slice(0, times(), all_times_ - times()));
    Store(Seen(out, out.Slice(0, 0, times())),
          Where(zeroes_infinity ? IsInInput() & Not(Equal(losses, kInfinity)) : IsInInput(), slope, 0));
  }

 private:
  // A step looks so many states away, so tables have them on both sides.
  static constexpr int64_t kMargin = 2;

  int64_t times() const { return scores_.extent(0); }
  int64_t batch() const { return scores_.extent(1); }
  View Column(Ints values) const {
    const Place place =
        call_.plan().AddConstant({reinterpret_cast<const Byte*>(values.data()), values.size_bytes()});
    return View::Dense(place, DType::kI64, {batch(), 1});
  }
  Expr Shifted(const View& table, int64_t by) const {
    return {call_, table.Slice(table.rank() - 1, kMargin + by, states_)};
  }
  Expr State() const { return Coordinate(call_, {states_}, 0); }
  Expr LastState() const { return Expr(call_, target_lengths_) * 2; }
  Expr IsInInput() const { return Expr(call_, input_lengths_) > PositionOn(call_, 0, 3, times()); }

  Call& call_;
  Tensor scores_;
  int64_t all_times_;
  int64_t states_;  // Of the longest target.
  View input_lengths_;
  View target_lengths_;
  View labels_;   // [batch, states and margins]
  View emitted_;  // The score of each state's label.
};

}  // namespace

FH_OPERATOR(CtcLoss,
            ("ctc_loss",
             "As aten._ctc_loss, which leaves zeroInfinity to the gradient. logAlphaOut may have more states "
             "than are needed.",
             Takes(kFloats + kFloat64)),
            (In, logProbs), (In, targets, Takes(kIndices + kBool + kFloats - kBFloat16)),
            (IntList, inputLengths), (IntList, targetlengths), (Int64, blank), (Flag, zeroInfinity),
            (Out, negLogLikelihoodOut), (Out, logAlphaOut)) {
  for (const Tensor* out : {&negLogLikelihoodOut, &logAlphaOut}) RequireSameDType(logProbs, *out);
  const Paths paths(logProbs, targets, inputLengths, targetlengths, blank);
  const View states = paths.StatesOf(logAlphaOut);
  const View forward = paths.Walk(true, paths.ForEach(negLogLikelihoodOut));
  AddZeros(call.plan(), logAlphaOut);
  AddCopy(call.plan(), forward, states);
}

FH_OPERATOR(CtcLossBackward, ("ctc_loss_backward", "The gradient of CtcLoss.", Takes(kFloats + kFloat64)),
            (In, gradOut), (In, logProbs),
            (In, targets, Takes(kIndices).Tolerating(kBool + kFloats - kBFloat16)), (IntList, inputLengths),
            (IntList, targetLengths), (In, negLogLikelihood), (In, logAlpha), (Int64, blank),
            (Flag, zeroInfinity), (Out, out)) {
  for (const Tensor* given : {&gradOut, &negLogLikelihood, &logAlpha}) RequireSameDType(logProbs, *given);
  RequireAlike(logProbs, {&out});
  const Paths paths(logProbs, targets, inputLengths, targetLengths, blank);
  paths.StoreGradient(paths.ForEach(gradOut), paths.ForEach(negLogLikelihood), paths.StatesOf(logAlpha),
                      zeroInfinity, Paths::Batched(out));
}

}  // namespace foothill::ops
