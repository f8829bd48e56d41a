#include "plan/plan.h"

#include <algorithm>

namespace foothill {

std::string ToString(Place place) {
  if (place.slot == kConstantSlot) return fmt::format("constant{:+}", place.offset);
  if (place.slot == kWorkspaceSlot) return fmt::format("workspace{:+}", place.offset);
  return fmt::format("#{}{:+}", place.slot - kFirstOperandSlot, place.offset);
}

Operand Operand::Of(View& view, Use use) {
  Operand operand{use, &view.origin, view.width(), {}};
  for (Axis& axis : view.axes) operand.strides.push_back({axis.extent, &axis.stride});
  return operand;
}

void ForEachOperand(Step& step, const OperandVisitor& visit) {
  std::visit([&](auto& kind) { kind.ForEachOperand(visit); }, step);
}

Arrays& ArraysOf(Step& step) {
  return *std::visit(
      []<class Kind>(Kind& kind) -> Arrays* {
        if constexpr (std::derived_from<Kind, Arrays>) return &kind;
        return nullptr;
      },
      step);
}

void ForEachPlace(Step& step, const std::function<void(Place&)>& visit) {
  ForEachOperand(step, [&](const Operand& operand) { visit(*operand.place); });
  if (auto* pad = std::get_if<Pad>(&step)) visit(pad->constant);
}

Place Plan::AddConstant(std::span<const Byte> bytes) {
  const int64_t offset =
      std::search(constants.begin(), constants.end(), bytes.begin(), bytes.end()) - constants.begin();
  if (offset == std::ssize(constants)) {
    for (const Byte byte : bytes) constants.emplace_back(byte);
  }
  return {kConstantSlot, offset};
}

bool Plan::CanFail() const {
  return std::ranges::any_of(steps, [](const Step& step) {
    return std::visit([](const auto& kind) { return kind.CanFail(); }, step);
  });
}

std::string ToString(const Plan& plan) {
  std::vector<std::string> lines;
  constexpr size_t kMostLines = 32;
  for (size_t i = 0; i < std::min(plan.steps.size(), kMostLines); ++i)
    lines.push_back(std::visit(
        [](const auto& step) { return fmt::format("{} {}", step.kName, step.Details()); }, plan.steps[i]));
  if (plan.steps.size() > kMostLines)
    lines.push_back(fmt::format("and {} more", plan.steps.size() - kMostLines));
  return Joined(lines, "\n");
}

}  // namespace foothill
