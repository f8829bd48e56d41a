#include "operators/schema/dropout_mask.h"

#include "core/integers.h"

namespace foothill::ops {

// Both treat eight bytes as one number, and let a product move each bit to its place.

View UnpackMask(const Tensor& mask, const Shape& shape) {
  Call& call = *mask.call;
  FH_REQUIRE(Size(shape) <= kMaxBytes && CeilDiv(Size(shape), 8) <= mask.size(),
             "{} has {} bytes, which are too few for a bit for each of {}", mask.name, mask.size(), shape);
  const Expr bytes(call, AddFlattened(call.plan(), mask).Slice(0, 0, CeilDiv(Size(shape), 8)));
  const Tensor spread = Kept((As(bytes, DType::kU64) * IntegerOf(call, 0x0101'0101'0101'0101)) &
                             IntegerOf(call, 0x8040'2010'0804'0201));
  return View::Dense(spread.origin, DType::kU8, shape);
}

void PackMask(Call& call, const View& keeps, const View& mask) {
  const Tensor gathered = Kept(Expr(call, View::Dense(keeps.origin, DType::kU64, mask.shape())) *
                               IntegerOf(call, 0x0102'0408'1020'4080));
  AddCopy(call.plan(), {gathered.origin + 7, DType::kU8, gathered.axes}, mask);
}

}  // namespace foothill::ops
