#include "plan/factorize.h"

#include "core/error.h"

namespace foothill {

void Factorize::ForEachOperand(const OperandVisitor& visit) {
  for (View& view : views)
    visit(Operand::Of(view, &view == views.data() ? Operand::Use::kRead : Operand::Use::kWritten));
}

Work Factorize::work() const {
  int64_t bytes = 0;
  for (const View& factor : std::span(views).subspan(1)) bytes += Amount(factor.size(), factor.width());
  // Small matrices cost far more than their arithmetic.
  const int64_t depth = std::min(views[0].extent(1), views[0].extent(2)) + 32;
  return {bytes, bytes + Amount(Size(std::array{views[0].size(), depth}), 4)};
}

std::string Factorize::Details() const {
  constexpr std::array kKindNames = {"cholesky", "qr", "svd"};
  std::string text = fmt::format("{} of {}:", kKindNames[static_cast<size_t>(kind)], views[0].dtype);
  for (const View& view : views) text += fmt::format(" {} {}", ToString(view.origin), view.shape());
  return text;
}

}  // namespace foothill
