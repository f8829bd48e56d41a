// Rotary position embedding.
#include "operators/schema/declare.h"

namespace foothill::ops {

namespace {

class Rotation {
 public:
  Rotation(const Tensor& x, const Tensor& cos, const Tensor& sin, int64_t mode, const Tensor& out)
      : call_(*x.call), mode_(mode) {
    constexpr int kRefused = ACLNN_ERR_INNER_TILING_ERROR;
    const bool has_all_modes = call_.profile() != Profile::kA2 && call_.profile() != Profile::kA3;
    FH_CHECK(kHalves <= mode && mode <= kEvenAndOdd, kRefused, "mode is {} but must be from 0 to 3", mode);
    FH_CHECK(has_all_modes || mode <= kNeighbours, ByChip(kRefused),
             "mode is {} but the {} profile takes 0 to 1", mode, ProfileName(call_.profile()));
    FH_CHECK(x.rank() != 3, Lacking(kRefused), "the layout TND: {} has shape {}", x.name, x.shape());
    const int64_t parts = mode == kQuarters ? 4 : 2;
    FH_CHECK(x.rank() == 4 && x.extent(3) % parts == 0, kRefused,
             "{} has shape {} but must have 4 axes, the last a multiple of {}", x.name, x.shape(), parts);
    length_ = x.extent(3);
    run_ = mode == kNeighbours ? 1 : length_ / parts;
    for (const Tensor* table : {&cos, &sin}) {
      RequireSameDType(x, *table);
      FH_CHECK(table->rank() == 4 && table->extent(3) == length_ && table->BroadcastTo(x.shape()), kRefused,
               "{} has shape {}, which does not broadcast to {}'s {} with its last axis in full", table->name,
               table->shape(), x.name, x.shape());
    }
    RequireSameDType(x, out);
    RequireShape(out, x.shape(), kRefused);
  }

  bool reorders() const { return mode_ == kEvenAndOdd; }
  // The last axis as [1, 2, run]: the even elements, and the odd ones.
  View EvenAndOdd(View x) const {
    x.SplitAxis(3, run_, 2);
    return x.WithAxisLast(3).WithUnitAxes(3, 1);
  }
  // The last axis as [pairs, 2, run].
  View Paired(View x) const {
    x.SplitAxis(3, length_ / run_, run_);
    x.SplitAxis(3, length_ / run_ / 2, 2);
    return x;
  }

  Tensor Ordered(const Tensor& x) const { return reorders() ? Copied(EvenAndOdd(x), x) : x; }

  // Each pair (a, b) as (-b, a). Moving the pairs first leaves whole rows for the arithmetic, and lets the
  // result replace x.
  Expr Turned(const Tensor& x) const {
    constexpr auto kSigns = std::bit_cast<std::array<Byte, 8>>(std::array<float, 2>{-1, 1});
    Plan& plan = call_.plan();
    const View signs = AddTemporary(plan, DType::kF32, {1, 1, 1, length_});
    AddCopy(plan,
            *View::Dense(plan.AddConstant(kSigns), DType::kF32, {2, 1}).BroadcastTo(Paired(signs).shape()),
            Paired(signs));
    return Copied(Paired(x).Slice(4, 1, 2, -1), x) * Expr(call_, signs);
  }

 private:
  enum Mode : int64_t { kHalves, kNeighbours, kQuarters, kEvenAndOdd };

  Tensor Copied(const View& pairs, const Tensor& like) const {
    const View copy = AddTemporary(call_.plan(), like.dtype, like.shape());
    AddCopy(call_.plan(), pairs, Paired(copy));
    return Seen(like, copy);
  }

  Call& call_;
  int64_t mode_;
  int64_t length_;
  int64_t run_;
};

}  // namespace

FH_OPERATOR(
    RotaryPositionEmbedding,
    ("rotary_position_embedding",
     "x * cos + r * sin, where r has each pair (a, b) of the last axis as (-b, a). The pairs are halves in "
     "mode 0, neighbours in 1, and quarters in 2. Mode 3 is 0, of the even elements and then the odd ones.",
     Takes(kFloats).NotOnOlder().NotOn950()),
    (In, x), (In, cos), (In, sin), (Int64, mode), (Out, out)) {
  const Rotation rotation(x, cos, sin, mode, out);
  if (x.empty()) return;
  const Tensor ordered = rotation.Ordered(x);
  Store(out, MultiplyAdd(rotation.Turned(ordered), sin, Widened(ordered) * cos));
}

FH_OPERATOR(
    RotaryPositionEmbeddingGrad,
    (.header = "rotary_position_embedding_grad",
     .meaning =
         "The gradients of RotaryPositionEmbedding. Those of cos and sin are written only if x is given.",
     .support = Takes(kFloats).NotOnOlder().NotOn950(), .odd_const = "dxOut dcosOut dsinOut"),
    (In, dy), (In, cos), (In, sin), (OptionalIn, xOptional), (Int64, mode), (Out, dxOut),
    (OptionalOut, dcosOut), (OptionalOut, dsinOut)) {
  const Rotation rotation(dy, cos, sin, mode, dxOut);
  RequireAlike(dy, {&xOptional});
  if (dy.empty()) return;
  const Expr dx = Widened(dy) * cos - rotation.Turned(Kept(Widened(dy) * sin));
  rotation.reorders() ? AddCopy(call.plan(), rotation.Paired(Kept(dx)), rotation.EvenAndOdd(dxOut))
                      : Store(dxOut, dx);
  if (xOptional.missing) return;
  RequireAlike(cos, {&dcosOut});
  RequireAlike(sin, {&dsinOut});
  const Tensor ordered = rotation.Ordered(xOptional);
  StoreSum(dcosOut, Widened(dy) * ordered);
  StoreSum(dsinOut, rotation.Turned(ordered) * dy);
}

}  // namespace foothill::ops
