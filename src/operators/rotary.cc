// Rotary position embedding.
#include "ops/declare.h"

namespace foothill::ops {

FH_OPERATOR(
    RotaryPositionEmbedding,
    ("rotary_position_embedding",
     "x * cos + r * sin, where r has each pair (a, b) of the last axis as (-b, a). The pairs are halves in "
     "mode 0, neighbours in 1, and quarters in 2. Mode 3 is 0, of the even elements and then the odd ones.",
     Takes(kFloats).NotOnOlder().NotOn950()),
    (In, x), (In, cos), (In, sin), (Int64, mode), (Out, out)) {
  enum Mode : int64_t { kHalves, kNeighbours, kQuarters, kEvenAndOdd };
  constexpr int kRefused = ACLNN_ERR_INNER_TILING_ERROR;
  const bool has_all_modes = call.profile() != Profile::kA2 && call.profile() != Profile::kA3;
  FH_CHECK(kHalves <= mode && mode <= (has_all_modes ? kEvenAndOdd : kNeighbours), kRefused,
           "mode is {} but the {} profile takes 0 to {}", mode, ProfileName(call.profile()),
           has_all_modes ? 3 : 1);
  const int64_t parts = mode == kQuarters ? 4 : 2;
  FH_CHECK(x.rank() == 4 && x.extent(3) % parts == 0, kRefused,
           "x has shape {} but must have 4 axes, the last a multiple of {}", x.shape(), parts);
  const int64_t length = x.extent(3);
  for (const Tensor* table : {&cos, &sin}) {
    RequireSameDType(x, *table);
    FH_CHECK(table->rank() == 4 && table->extent(3) == length && table->BroadcastTo(x.shape()), kRefused,
             "{} has shape {}, which does not broadcast to x's {} with its last axis in full", table->name,
             table->shape(), x.shape());
  }
  RequireSameDType(x, out);
  RequireShape(out, x.shape(), kRefused);
  if (x.empty()) return;

  // With the last axis as [pairs, 2, run].
  const int64_t run = mode == kNeighbours ? 1 : length / parts;
  const auto paired = [&](View view) {
    view.SplitAxis(3, length / run, run);
    view.SplitAxis(3, length / run / 2, 2);
    return view;
  };
  Plan& plan = call.plan();
  View first = x;
  if (mode == kEvenAndOdd) {
    View neighbours = x.WithUnitAxes(3, 1);
    neighbours.SplitAxis(4, run, 2);
    first = AddTemporary(plan, x.dtype, x.shape());
    AddCopy(plan, neighbours.WithAxisLast(4), paired(first));
  }
  // Moving the pairs first leaves whole rows for the arithmetic, and lets `out` be x.
  const View swapped = AddTemporary(plan, x.dtype, x.shape());
  AddCopy(plan, paired(first).Slice(4, 1, 2, -1), paired(swapped));
  const View signs = AddTemporary(plan, DType::kF32, {1, 1, 1, length});
  constexpr auto kSigns = std::bit_cast<std::array<Byte, 8>>(std::array<float, 2>{-1, 1});
  AddCopy(plan,
          *View::Dense(plan.AddConstant(kSigns), DType::kF32, {2, 1}).BroadcastTo(paired(signs).shape()),
          paired(signs));
  Store(out, MultiplyAdd(Expr(call, swapped) * Expr(call, signs), sin, Widened({call, first}) * cos));
}

}  // namespace foothill::ops
