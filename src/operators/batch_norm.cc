// Batch normalization, whose statistics are those of a channel.
#include "operators/schema/declare.h"

namespace foothill::ops {

namespace {

struct Channels {
  explicit Channels(const Tensor& input, const Tensor& out) : rank(input.rank()) {
    RequireRank(input, 2, kMaxRank);
    RequireAlike(input, {&out});
    RequireSameFormat(input, out);
    const bool are_last = input.format == ACL_FORMAT_NHWC || input.format == ACL_FORMAT_NDHWC;
    if (rank == 5 && !are_last) RequireFormat(input, ACL_FORMAT_NCDHW);
    axis = are_last ? rank - 1 : 1;
    extent = input.extent(axis);
    others = LastAxes(rank, rank) ^ AxisSet { 1 } << axis;
    count = static_cast<double>(input.size()) / static_cast<double>(extent);
    saves_rstd = input.call->profile() == Profile::k950;
  }

  // A value for each channel, beside the input.
  Tensor Of(const Tensor& values) const {
    if (values.missing) return values;
    RequireShape(values, {extent});
    return Seen(values, values.WithUnitAxes(1, rank - axis - 1).WithUnitAxes(0, axis));
  }
  Expr OrElse(const Tensor& values, const Expr& otherwise) const {
    return values.missing ? otherwise : Widened(Of(values));
  }

  size_t rank;
  size_t axis;
  int64_t extent;
  AxisSet others;
  double count;
  bool saves_rstd;  // The older chips save the variance instead.
};

Expr FloatOf(Call& call, uint8_t value) { return As(IntegerOf(call, value), DType::kF32); }

}  // namespace

FH_OPERATOR(BatchNorm,
            ("batch_norm", "As aten.native_batch_norm. Before the 950, saveInvstd gets the biased variance.",
             Takes(kFloats)),
            (In, input), (OptionalIn, weight), (OptionalIn, bias), (OptionalInOut, runningMean),
            (OptionalInOut, runningVar), (Flag, training), (Double, momentum), (Double, eps), (Out, output),
            (OptionalOut, saveMean), (OptionalOut, saveInvstd)) {
  const Channels channels(input, output);
  const Expr x = Widened(input);
  const Expr mean = training ? Kept(Sum(x, channels.others) / std::max(channels.count, 1.0))
                             : channels.OrElse(runningMean, FloatOf(call, 0));
  const Expr centred = x - mean;
  // Each square is divided first, since their sum may overflow where their mean does not.
  const Expr variance = training ? Kept(Sum(centred * (1 / channels.count) * centred, channels.others) +
                                        (input.empty() ? std::nan("") : 0))
                                 : channels.OrElse(runningVar, FloatOf(call, 1));
  const Expr rstd = 1 / Sqrt(variance + eps);
  Store(output, centred * Kept(rstd * channels.OrElse(weight, 1)) + channels.OrElse(bias, 0));
  if (!training) return;
  Store({{channels.Of(saveMean), mean}, {channels.Of(saveInvstd), channels.saves_rstd ? rstd : variance}});
  const auto update = [&](const Tensor& running, const Expr& value) {
    if (!running.missing && !input.empty())
      Store(running, Widened(running) * (1 - momentum) + value * momentum);
  };
  update(channels.Of(runningMean), mean);
  update(channels.Of(runningVar), variance * (channels.count / (channels.count - 1)));
}

FH_OPERATOR(BatchNormBackward,
            ("batch_norm_backward", "The gradients of BatchNorm that outputMask asks for.",
             Takes(kFloats).NotOn310P()),
            (In, gradOut), (In, input), (OptionalIn, weight), (OptionalIn, runningMean),
            (OptionalIn, runningVar), (OptionalIn, saveMean), (OptionalIn, saveInvstd), (Flag, training),
            (Double, eps), (BoolList, outputMask), (OptionalOut, gradInput), (OptionalOut, gradWeight),
            (OptionalOut, gradBias)) {
  const Channels channels(input, gradOut);
  if (training) RequirePresent(saveMean), RequirePresent(saveInvstd);
  const Expr spread = channels.OrElse(training ? saveInvstd : runningVar, FloatOf(call, 1));
  const Tensor rstd = Kept(training && channels.saves_rstd ? spread : 1 / Sqrt(spread + eps));
  const Expr centred = Widened(input) - channels.OrElse(training ? saveMean : runningMean, 0);
  const Tensor sum = Kept(Sum(Widened(gradOut), channels.others));
  const Tensor dot = Kept(Sum(gradOut * centred, channels.others) * rstd);
  if (const Tensor to = Wanted(outputMask, 0, gradInput, input.shape()); !to.missing) {
    const Expr own = training
                         ? gradOut - Kept(sum / channels.count) - centred * Kept(dot * rstd / channels.count)
                         : gradOut;
    Store(to, own * Kept(rstd * channels.OrElse(weight, 1)));
  }
  Store({{channels.Of(Wanted(outputMask, 1, gradWeight, {channels.extent})), dot},
         {channels.Of(Wanted(outputMask, 2, gradBias, {channels.extent})), sum}});
}

}  // namespace foothill::ops
