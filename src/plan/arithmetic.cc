#include "plan/arithmetic.h"

namespace foothill {
namespace {

Operand Pointwise(View& view, Operand::Use use) {
  Operand operand = Operand::Of(view, use);
  operand.pointwise = true;
  return operand;
}

void VisitReadsAndStores(Program& program, const OperandVisitor& visit) {
  program.ForEachRead(visit);
  for (const Instruction& instruction : program.code) {
    if (instruction.op != Op::kStore) continue;
    // A loop that is combined over does not move the store.
    Operand store = Pointwise(program.operands[instruction.operand], Operand::Use::kWritten);
    for (Operand::Stride& stride : store.strides) stride.count = *stride.step == 0 ? 1 : stride.count;
    visit(store);
  }
}

int64_t StoredBytes(const Program& program) {
  int64_t sum = 0;
  for (const Instruction& instruction : program.code) {
    if (instruction.op != Op::kStore) continue;
    const View& view = program.operands[instruction.operand];
    int64_t bytes = view.width();
    for (const Axis& axis : view.axes) bytes *= axis.stride != 0 ? axis.extent : 1;
    sum += bytes;
  }
  return sum;
}

std::string Describe(const View& view) {
  return fmt::format("{} {} {}", ToString(view.origin), view.dtype, view.shape());
}

constexpr std::array kCombinerNames = {"sum", "max", "product", "replace"};

}  // namespace

void Map::ForEachOperand(const OperandVisitor& visit) { VisitReadsAndStores(program, visit); }
Work Map::work() const { return {StoredBytes(program), program.Cost()}; }
std::string Map::Details() const { return program.Details(); }

void Reduce::ForEachOperand(const OperandVisitor& visit) { VisitReadsAndStores(program, visit); }
Work Reduce::work() const { return {StoredBytes(program), program.Cost()}; }
std::string Reduce::Details() const {
  return fmt::format("{}{} over {} of {}", gives_index ? "index of " : "",
                     kCombinerNames[static_cast<size_t>(combiner)], inner_loops, program.Details());
}

void Scan::ForEachOperand(const OperandVisitor& visit) { VisitReadsAndStores(program, visit); }
Work Scan::work() const { return {StoredBytes(program), program.Cost() + Amount(program.size(), 8)}; }
std::string Scan::Details() const {
  return fmt::format("{} over {} of {}", kCombinerNames[static_cast<size_t>(combiner)], inner_loops,
                     program.Details());
}

void Scatter::ForEachOperand(const OperandVisitor& visit) {
  const size_t target = program.code[table].operand;
  program.ForEachRead(visit, target);
  Operand operand =
      Operand::Of(program.operands[target],
                  combiner == Combiner::kReplace ? Operand::Use::kWritten : Operand::Use::kUpdated);
  operand.certain = false;
  if (!program.operands[target].empty()) visit(operand);
}
Work Scatter::work() const {
  return {Amount(program.size(), Width(program.code[value].dtype)), program.Cost()};
}
std::string Scatter::Details() const {
  return fmt::format("{} %{} into %{} at %{}, of {}", kCombinerNames[static_cast<size_t>(combiner)], value,
                     table, offset, program.Details());
}

void Sort::ForEachOperand(const OperandVisitor& visit) {
  visit(Pointwise(views[0], Operand::Use::kRead));
  visit(Pointwise(views[1], Operand::Use::kWritten));
  visit(Pointwise(views[2], Operand::Use::kWritten));
}
Work Sort::work() const {
  return {Amount(values().size(), values().width() + indices().width()), Amount(from().size(), 200)};
}
std::string Sort::Details() const {
  return fmt::format("{} {} -> {}, {}", descends ? "down" : "up", Describe(from()), ToString(values().origin),
                     ToString(indices().origin));
}

void Lexsort::ForEachOperand(const OperandVisitor& visit) {
  visit(Operand::Of(views[0], Operand::Use::kRead));
  visit(Operand::Of(views[1], Operand::Use::kWritten));
}
Work Lexsort::work() const {
  return {Amount(order().size(), order().width()), Amount(order().size(), 1000) + Amount(rows().size(), 4)};
}
std::string Lexsort::Details() const {
  return fmt::format("{} -> {}", Describe(rows()), ToString(order().origin));
}

void Matmul::ForEachOperand(const OperandVisitor& visit) {
  for (View& view : views) {
    if (&view != &c()) visit(Operand::Of(view, Operand::Use::kRead));
  }
  visit(Operand::Of(views[2], Operand::Use::kWritten));
}
Work Matmul::work() const {
  const int64_t products = Size(std::array{c().size(), a().axes.back().extent});
  return {c().size() * c().width(),
          Amount(products, 1) / 2 + Amount(a().size(), a().width()) + Amount(b().size(), b().width())};
}
std::string Matmul::Details() const {
  return fmt::format("{} by {}{} -> {}", Describe(a()), Describe(b()),
                     scales() != nullptr ? " scaled by " + Describe(*scales()) : "", Describe(c()));
}

}  // namespace foothill
