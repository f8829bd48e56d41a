// The legacy norms. They save a variance, where aclnn's save its inverse root.
#include "operators/nn/norms.h"

#include "operators/nn/channels.h"
#include "operators/schema/declare.h"

namespace foothill::ops {

FH_OPERATOR(LegacyBatchNormUpdate,
            ("Batch norm in training, from the sums of x and of its squares.", Takes(kFloats), Internal()),
            (In, x, RankFrom(2)), (In, sum), (In, square_sum), (In, scale), (In, offset), (In, mean),
            (In, variance), (Double, epsilon), (Double, factor), (Out, y), (Out, new_mean),
            (Out, new_variance), (Out, batch_mean), (Out, batch_variance)) {
  const Channels channels(x);
  const Value centre = channels.Of(sum) / channels.count;
  const Value spread = Maximum(channels.Of(square_sum) / channels.count - centre * centre, 0);
  Store(y, (Widened(x) - centre) * (channels.Of(scale) / Sqrt(spread + epsilon)) + channels.Of(offset));
  StoreInShapeOf(new_mean, Lerp(channels.Of(mean), centre, factor));
  StoreInShapeOf(new_variance,
                 Lerp(channels.Of(variance), spread * (channels.count / (channels.count - 1)), factor));
  StoreInShapeOf(batch_mean, centre);
  StoreInShapeOf(batch_variance, spread);
}

FH_OPERATOR(LegacyBatchNormInputGrad,
            ("The gradient of that at x, from those of scale and offset.", Takes(kFloats), Internal()),
            (In, grads, SameShape("x")), (In, x, RankFrom(2)), (In, diff_scale), (In, diff_offset),
            (In, scale), (In, batch_mean), (In, batch_variance), (Double, epsilon), (Out, y)) {
  const Channels channels(x);
  const Value rstd = 1 / Sqrt(channels.Of(batch_variance) + epsilon);
  Store(y, BatchNormInputGradient(grads, Widened(x) - channels.Of(batch_mean), rstd, channels.Of(scale),
                                  channels.Of(diff_offset) / channels.count,
                                  channels.Of(diff_scale) * rstd / channels.count));
}

FH_OPERATOR(LegacyLayerNorm, ("LayerNorm of the axes from one on.", Takes(kFloats), Internal()), (In, x),
            (In, gamma), (In, beta), (Int64, begin_norm_axis), (Double, epsilon), (Out, y), (Out, mean),
            (OptionalOut, variance), (OptionalOut, rstd)) {
  FH_REQUIRE(0 <= begin_norm_axis && std::cmp_less_equal(begin_norm_axis, x.rank()),
             "begin_norm_axis is {} but x has shape {}", begin_norm_axis, x.shape());
  const Value rows = Flatten(x, begin_norm_axis);
  const Normalized normalized =
      LayerNorm(rows, 1, InShape(gamma, {rows.extent(-1)}), InShape(beta, {rows.extent(-1)}), epsilon);
  StoreInShapeOf(y, normalized.value);
  StoreInShapeOf(mean, normalized.mean);
  StoreInShapeOf(variance, normalized.variance);
  StoreInShapeOf(rstd, normalized.rstd);
}

FH_OPERATOR(LegacyLayerNormGrad,
            ("The gradients of that. It is not told epsilon, and takes PyTorch's default.", Takes(kFloats),
             Internal()),
            (In, dy, SameShape("x")), (In, x), (In, variance), (In, mean), (In, gamma), (Out, pd_x),
            (Out, pd_gamma), (Out, pd_beta)) {
  FH_REQUIRE(!gamma.empty() && x.size() % gamma.size() == 0, "gamma has shape {} but x has {}", gamma.shape(),
             x.shape());
  const Shape rows = {x.size() / gamma.size(), gamma.size()};
  const NormGradients gradients =
      LayerNormGradients(Reshape(dy, rows), Reshape(x, rows), 1, Widened(InShape(mean, {rows[0], 1})),
                         1 / Sqrt(Widened(InShape(variance, {rows[0], 1})) + 1e-5), Flatten(gamma));
  StoreInShapeOf(pd_x, gradients.input);
  StoreInShapeOf(pd_gamma, Sum(gradients.weight, OneAxis(0)));
  StoreInShapeOf(pd_beta, Sum(gradients.bias, OneAxis(0)));
}

FH_OPERATOR(LegacyGroupNorm, ("GroupNorm.", Takes(kFloats), Internal()), (In, x, RankFrom(2)), (In, gamma),
            (In, beta), (Int64, num_groups, AtLeast(1)), (Double, eps), (Out, y), (Out, mean),
            (Out, variance)) {
  const Normalized normalized = GroupNorm(x, num_groups, gamma, beta, eps);
  Store(y, normalized.value);
  StoreInShapeOf(mean, normalized.mean);
  StoreInShapeOf(variance, normalized.variance);
}

}  // namespace foothill::ops
