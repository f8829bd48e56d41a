#include "compiler/epilogue.h"

#include "compiler/program_builder.h"
#include "graph/strides.h"

namespace foothill::compiler {
namespace {

// Whether the program writes what a later tile of the matmul would read.
bool SpoilsInputs(const Program& program, const Matmul& matmul) {
  const View& to = program.operands[program.code.back().operand];
  return std::ranges::any_of(matmul.views, [&](const View& view) {
    return &view != &matmul.c() && view.rank() > 0 && MayOverlap(view, to);
  });
}

std::optional<Matmul::Epilogue> AsEpilogue(Program program, const View& c) {
  if (program.Has(Op::kTable) || program.Has(Op::kCoordinate) || program.Has(Op::kReduce) ||
      program.size() != c.size())
    return std::nullopt;
  std::optional<size_t> sums;
  for (const Instruction& instruction : program.code) {
    if (!instruction.has_operand()) continue;
    View& view = program.operands[instruction.operand];
    const std::optional<View> by_axes = graph::Rebase(View::Dense({}, view.dtype, c.shape()), view);
    if (!by_axes) return std::nullopt;
    view = *by_axes;
    if (instruction.op != Op::kLoad || !MayOverlap(view, c)) continue;
    if (sums || !graph::NameSameElements(view, c)) return std::nullopt;
    sums = instruction.operand;
  }
  if (!sums) return std::nullopt;
  program.loops = c.shape();
  return Matmul::Epilogue{std::move(program), *sums};
}

}  // namespace

void FuseEpilogue(Plan& plan) {
  // A smaller result is still in cache when the next step reads it.
  constexpr int64_t kLeastElements = 1 << 16;
  auto& matmul = std::get<Matmul>(plan.steps[plan.steps.size() - 2]);
  const auto* map = std::get_if<Map>(&plan.steps.back());
  if (map == nullptr || matmul.epilogue || matmul.c().size() < kLeastElements ||
      SpoilsInputs(map->program, matmul))
    return;
  matmul.epilogue = AsEpilogue(map->program, matmul.c());
  if (!matmul.epilogue) return;
  plan.written_bytes -= matmul.work().written_bytes;
  plan.steps.pop_back();
}

}  // namespace foothill::compiler
