// Rotary position embedding.
#include "operators/attention/rotary.h"

#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

// Reads the last axis as `rows` rows, and gives their columns one after another.
Value Interleaved(const Value& x, int64_t rows) {
  return Reshape(SwapAxes(Unflatten(x, -1, {rows, x.extent(-1) / rows}), -2, -1), x.shape());
}

Value InOrderOfPairs(const Value& x, RotaryPairs pairs) {
  return pairs == RotaryPairs::kEvenAndOdd ? Interleaved(x, x.extent(-1) / 2) : x;
}

// Each pair (a, b) as (-b, a). The pairs are moved first, which leaves whole rows for the arithmetic.
Value QuarterTurn(const Value& x, RotaryPairs pairs) {
  const int64_t length = x.extent(-1);
  const int64_t run =
      pairs == RotaryPairs::kNeighbours ? 1 : length / (pairs == RotaryPairs::kQuarters ? 4 : 2);
  const Shape paired = {length / run / 2, 2, run};
  const Value signs = BroadcastTo(ExpandDims(Array(std::array<int64_t, 2>{-1, 1}), -1), paired);
  return Reshape(Flip(Unflatten(x, -1, paired), -2), x.shape()) * Flatten(AsType(signs, DType::kF32));
}

RotaryPairs CheckedPairs(const Tensor& x, const Tensor& cos, const Tensor& sin, int64_t mode,
                         const Tensor& out) {
  constexpr int kRefused = ACLNN_ERR_INNER_TILING_ERROR;
  const Profile profile = CurrentProfile();
  FH_CHECK(0 <= mode && mode <= 3, kRefused, "mode is {} but must be from 0 to 3", mode);
  FH_CHECK(mode <= 1 || (profile != Profile::kA2 && profile != Profile::kA3), ByChip(kRefused),
           "mode is {} but the {} profile takes 0 to 1", mode, ProfileName(profile));
  FH_CHECK(x.rank() != 3, Lacking(kRefused), "the layout TND: {} has shape {}", x.name, x.shape());
  const auto pairs = static_cast<RotaryPairs>(mode);
  const int64_t parts = pairs == RotaryPairs::kQuarters ? 4 : 2;
  FH_CHECK(x.rank() == 4 && x.extent(3) % parts == 0, kRefused,
           "{} has shape {} but must have 4 axes, the last a multiple of {}", x.name, x.shape(), parts);
  for (const Tensor* table : {&cos, &sin}) {
    FH_CHECK(table->rank() == 4 && table->extent(3) == x.extent(3) && table->BroadcastTo(x.shape()), kRefused,
             "{} has shape {}, which does not broadcast to {}'s {} with its last axis in full", table->name,
             table->shape(), x.name, x.shape());
  }
  RequireShape(out, x.shape(), kRefused);
  return pairs;
}

}  // namespace

Value Rotary(const Value& x, const Value& cos, const Value& sin, RotaryPairs pairs) {
  if (x.empty()) return x;
  const Value ordered = InOrderOfPairs(x, pairs);
  return MultiplyAdd(QuarterTurn(ordered, pairs), sin, Widened(ordered) * cos);
}

FH_OPERATOR(
    RotaryPositionEmbedding,
    ("x * cos + r * sin, where r has each pair (a, b) of the last axis as (-b, a). The pairs are halves in "
     "mode 0, neighbours in 1, and quarters in 2. Mode 3 is 0, of the even elements and then the odd ones.",
     Takes(kFloats).NotOnOlder().NotOn950(), Torch("npu_rotary_mul")),
    (In, x), (In, cos, SameDType("x")), (In, sin, SameDType("x")), (Int64, mode),
    (Out, out, SameDType("x"))) {
  Store(out, Rotary(x, cos, sin, CheckedPairs(x, cos, sin, mode, out)));
}

FH_OPERATOR(RotaryPositionEmbeddingGrad,
            ("The gradients of RotaryPositionEmbedding. Those of cos and sin are written only if x is given.",
             Takes(kFloats).NotOnOlder().NotOn950(), Torch("npu_rotary_mul_backward"),
             OddConst("dxOut dcosOut dsinOut")),
            (In, dy), (In, cos, SameDType("dy")), (In, sin, SameDType("dy")),
            (OptionalIn, xOptional, Like("dy")), (Int64, mode), (Out, dxOut, SameDType("dy")),
            (OptionalOut, dcosOut), (OptionalOut, dsinOut)) {
  const RotaryPairs pairs = CheckedPairs(dy, cos, sin, mode, dxOut);
  if (dy.empty()) return;
  const Value dx = Widened(dy) * cos - QuarterTurn(Widened(dy) * sin, pairs);
  Store(dxOut, pairs == RotaryPairs::kEvenAndOdd ? Interleaved(AsType(dx, dy.dtype), 2) : dx);
  if (xOptional.missing) return;
  RequireLike(cos, dcosOut);
  RequireLike(sin, dsinOut);
  const Value ordered = InOrderOfPairs(xOptional, pairs);
  Store(dcosOut, SumTo(Widened(dy) * ordered, cos.shape()));
  Store(dsinOut, SumTo(QuarterTurn(ordered, pairs) * dy, sin.shape()));
}

}  // namespace foothill::ops
