#include "plan/ordering.h"

namespace foothill {

void Sort::ForEachOperand(const OperandVisitor& visit) {
  Arrays::ForEachOperand([&](Operand operand) {
    operand.pointwise = true;
    visit(operand);
  });
}

void Compress::ForEachOperand(const OperandVisitor& visit) {
  Arrays::ForEachOperand([&](Operand operand) {
    operand.certain = operand.place != &views[kChosen].origin;
    visit(operand);
  });
}

}  // namespace foothill
