// Matrix products.
#include "ops/declare.h"

namespace foothill::ops {

namespace {

// The values of cubeMathType.
enum CubeMath : int8_t { kKeep, kMayLower, kUseFloat16, kUseHf32, kCarefulSum };

// What the chip's matrix unit rounds.
struct Precision {
  Precision(const Call& call, const Tensor& a, const Tensor& b, const Tensor& out, int8_t math)
      : result(Promoted(a.dtype, b.dtype)) {
    FH_REQUIRE(kKeep <= math && math <= kCarefulSum, "cubeMathType is {} but must be from 0 to 4", int{math});
    const bool is_older = call.profile() < Profile::kA2;
    const bool is_wide = result == DType::kF32;
    FH_CHECK(!is_older || !is_wide || (math != kKeep && math != kUseHf32), kBadDType,
             "cubeMathType is {} but the {} multiplies float32 only with 1 or 2, which round it to float16",
             int{math}, ProfileName(call.profile()));
    to_float16 = is_wide && (math == kUseFloat16 || (is_older && math == kMayLower));
    to_hf32 = is_wide && !is_older && (math == kMayLower || math == kUseHf32);
    if (to_float16 && !is_older) result = DType::kF16;
    if (!is_wide && out.dtype == DType::kF32) result = DType::kF32;
  }

  View Rounded(const Tensor& x) const {
    if (!(to_float16 && x.dtype != DType::kF16) && !(to_hf32 && x.dtype == DType::kF32)) return x;
    Tensor rounded(AddTemporary(x.call->plan(), to_float16 ? DType::kF16 : x.dtype, x.shape()), x.name);
    Store(rounded, to_float16 ? Expr(x) : RoundedToHf32(x));
    return rounded;
  }

  DType result;
  bool to_float16;
  bool to_hf32;
};

Shape WithMatrix(Shape batch, int64_t rows, int64_t columns) {
  batch.push_back(rows);
  batch.push_back(columns);
  return batch;
}

}  // namespace

FH_OPERATOR(Matmul,
            ("matmul", "As torch.matmul, for ranks from 1 to 6. `out` may have any shape of the right size.",
             Takes(kFloats)),
            (In, self), (In, mat2), (Out, out), (Int8, cubeMathType)) {
  RequireRank(self, 1, 6);
  RequireRank(mat2, 1, 6);
  const Precision precision(call, self, mat2, out, cubeMathType);
  View a = precision.Rounded(self);
  View b = precision.Rounded(mat2);
  if (a.rank() == 1) a.InsertAxis(0);
  if (b.rank() == 1) b.InsertAxis(1);
  const int64_t depth = a.axes.back().extent;
  const std::optional<Shape> batch =
      Broadcast(Ints(a.shape()).first(a.rank() - 2), Ints(b.shape()).first(b.rank() - 2));
  FH_REQUIRE(batch && b.extent(b.rank() - 2) == depth,
             "self has shape {} and mat2 has {}, which cannot be multiplied", self.shape(), mat2.shape());
  const int64_t rows = a.extent(a.rank() - 2);
  const int64_t columns = b.axes.back().extent;
  const Shape shape = WithMatrix(*batch, rows, columns);
  FH_REQUIRE(Size(shape) == out.size(), "out has shape {} but the result has {} elements", out.shape(),
             Size(shape));
  if (out.empty()) return;

  Plan& plan = call.plan();
  FillReshaped(plan, out, shape, [&](const View& to) {
    const bool rounds_twice = precision.result != to.dtype && precision.result != DType::kF32;
    const View c = rounds_twice ? AddTemporary(plan, precision.result, shape) : to;
    AddProduct(plan, *a.BroadcastTo(WithMatrix(*batch, rows, depth)),
               *b.BroadcastTo(WithMatrix(*batch, depth, columns)), c);
    if (rounds_twice) AddCopy(plan, c, to);
  });
}

}  // namespace foothill::ops
