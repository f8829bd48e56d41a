#include "plan/arithmetic.h"

namespace foothill {
namespace {

void VisitReadsAndStores(Program& program, const OperandVisitor& visit) {
  program.ForEachRead(visit);
  program.ForEachStore(visit);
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

}  // namespace foothill
