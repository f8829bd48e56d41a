#include "plan/arrays.h"

namespace foothill {

void Arrays::ForEachOperand(const OperandVisitor& visit) {
  for (size_t i = 0; i < views.size(); ++i) {
    if (Has(i)) visit(Operand::Of(views[i], i < inputs ? Operand::Use::kRead : Operand::Use::kWritten));
  }
}

int64_t Arrays::written_bytes() const {
  int64_t bytes = 0;
  for (size_t i = inputs; i < views.size(); ++i)
    bytes += Has(i) ? Amount(views[i].size(), views[i].width()) : 0;
  return bytes;
}

std::string Arrays::Details() const {
  std::string text;
  for (size_t i = 0; i < views.size(); ++i) {
    if (Has(i)) text += (i == 0 ? "" : i == inputs ? " -> " : ", ") + Describe(views[i]);
  }
  return text;
}

std::string Describe(const View& view) {
  return fmt::format("{} {} {}", ToString(view.origin), view.dtype, view.shape());
}

}  // namespace foothill
