#include "plan/matmul.h"

#include <utility>

#include "plan/arrays.h"

namespace foothill {

void Matmul::ForEachOperand(const OperandVisitor& visit) {
  for (View& view : views) {
    if (&view == &c() || view.rank() == 0) continue;
    Operand operand = Operand::Of(view, Operand::Use::kRead);
    if (&view == &b() && blocks.length > 0) {
      Operand::Stride& cut = operand.strides[view.rank() - (blocks.runs_down ? 2 : 1)];
      operand.strides.push_back({std::exchange(cut.count, blocks.length) / blocks.length, &blocks.stride});
    }
    visit(operand);
  }
  if (!epilogue) return visit(Operand::Of(views[2], Operand::Use::kWritten));
  epilogue->program.ForEachRead(visit, epilogue->operand);
  epilogue->program.ForEachStore(visit);
}

Work Matmul::work() const {
  const int64_t products = Size(std::array{a().size(), c().axes.back().extent});
  return {c().size() * c().width(), Amount(products, 1) / 2 + Amount(a().size(), a().width()) +
                                        Amount(b().size(), b().width()) + Amount(c().size(), c().width())};
}

std::string Matmul::Details() const {
  return fmt::format("{} by {}{}{} -> {}", Describe(a()), Describe(b()),
                     scales() != nullptr ? " scaled by " + Describe(*scales()) : "",
                     ends() != nullptr ? " in groups up to " + Describe(*ends()) : "",
                     epilogue ? "map " + epilogue->program.Details() : Describe(c()));
}

}  // namespace foothill
