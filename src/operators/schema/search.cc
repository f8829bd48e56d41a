#include "operators/schema/search.h"

namespace foothill::ops {

Tensor CountLeading(const Tensor& rows, const Shape& shape, const std::function<Expr(const Expr&)>& passes) {
  Call& call = *rows.call;
  Tensor count = Temporary(call, DType::kI64, shape);
  AddZeros(call.plan(), count);
  // The answer is from count to count + open, which never goes past the row's end.
  for (int64_t open = rows.axes.back().extent; open > 0; open /= 2) {
    call.builder().NextRound();
    const int64_t step = open - open / 2;
    const Tensor ahead =
        Seen(rows, rows.Slice(rows.rank() - 1, step - 1, rows.axes.back().extent - step + 1));
    Store(count, Where(passes(AlongLastAxis(ahead, count).Read()), count + IntegerOf(call, step, DType::kI64),
                       count));
  }
  call.builder().NextRound();
  return count;
}

}  // namespace foothill::ops
