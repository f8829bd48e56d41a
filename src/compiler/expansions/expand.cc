#include "compiler/expansions/expand.h"

#include "plan/build.h"
#include "plan/workspace.h"

namespace foothill::compiler {
namespace {

// The compiler takes views in one slot for parts of one tensor, so each gets a slot of its own meanwhile.
template <class Kind>
void AddExpansion(Kind step, Plan& plan, int64_t piece) {
  std::vector<Place> places(kFirstOperandSlot);
  step.ForEachOperand([&](const Operand& operand) {
    places.push_back(std::exchange(*operand.place, {static_cast<int>(places.size()), 0}));
  });
  Goals goals = Expansion(step, piece);
  Plan part;
  Compile(goals, part);
  ExpandNamedSteps(part, piece);
  PackWorkspace(part);
  if (part.workspace_bytes > 0) places[kWorkspaceSlot] = Reserve(plan, part.workspace_bytes);
  places[kConstantSlot] = plan.AddConstant(part.constants);
  for (Step& each : part.steps) {
    ForEachPlace(each, [&](Place& place) { place = places[place.slot] + place.offset; });
    plan.AddAny(std::move(each));
  }
}

void AddExpandedMatmul(foothill::Matmul matmul, Plan& plan, int64_t piece) {
  auto epilogue = std::exchange(matmul.epilogue, std::nullopt);
  if (epilogue)
    epilogue->program.operands[epilogue->operand] = matmul.views[2] =
        AddTemporary(plan, matmul.c().dtype, matmul.c().shape());
  if (matmul.is_integral() || matmul.ends() != nullptr) {
    AddExpansion(std::move(matmul), plan, piece);
  } else {
    plan.Add(std::move(matmul));
  }
  if (!epilogue) return;
  epilogue->program.Arrange(std::nullopt, epilogue->program.operands.size() - 1);
  plan.Add(Map{std::move(epilogue->program)});
}

}  // namespace

void AddConvolution(Plan& plan, Convolution step) {
  const View& features = step[Convolution::kFeatures];
  const View& weight = step[Convolution::kWeight];
  const int64_t windows = features.size() / features.extent(1);
  const int64_t filters = weight.extent(0) / step.options.groups;
  // The image is found one phase of the strides at a time, with its channels as the rows of a product.
  int64_t phases = 1;
  for (size_t a = 0; const Window& window : step.options.windows)
    phases *= features.extent(2 + a++) == 1 ? window.kernel : std::min(window.kernel, window.stride);
  const bool has_thin_phases =
      step.wanted() == Convolution::kImage &&
      ((phases > 4 && weight.extent(1) < 6 && filters >= 32) || phases > std::max<int64_t>(windows, 16));
  if (!has_thin_phases && (windows >= 4 || weight.size() < 1024)) return plan.Add(std::move(step));
  constexpr int64_t kPieceInCache = 1 << 20;
  AddExpansion(std::move(step), plan, kPieceInCache);
}

void ExpandNamedSteps(Plan& plan, int64_t piece) {
  auto steps = std::move(plan.steps);
  plan.steps.clear();
  plan.written_bytes = plan.cost = 0;
  for (Step& step : steps) {
    std::visit(
        [&]<class Kind>(Kind& kind) {
          if constexpr (std::same_as<Kind, foothill::Matmul>) {
            AddExpandedMatmul(std::move(kind), plan, piece);
          } else if constexpr (requires { Expansion(kind, piece); }) {
            AddExpansion(std::move(kind), plan, piece);
          } else {
            plan.Add(std::move(kind));
          }
        },
        step);
  }
}

}  // namespace foothill::compiler
