#include "plan/footprint.h"

namespace foothill {
namespace {

// As the strips of a Join do, of which there may be thousands.
bool Continues(const Access& last, const Access& next) {
  return last.writes && next.writes && last.slot == next.slot && last.step == next.step &&
         next.region.start == last.region.start + last.region.width && next.region.axes == last.region.axes;
}

}  // namespace

Access Access::Of(const Operand& operand, size_t step) {
  Access access{operand.place->slot,
                {operand.place->offset, operand.width, {}},
                operand.use != Operand::Use::kRead,
                operand.certain,
                operand.pointwise,
                step};
  for (const auto& [count, stride] : operand.strides)
    access.region.axes.push_back({count, count > 1 ? *stride : 0});
  return access;
}

std::vector<Access> Footprint(const Plan& plan) {
  std::vector<Access> accesses;
  for (size_t step = 0; step < plan.steps.size(); ++step) {
    // The visitor changes nothing.
    ForEachOperand(const_cast<Step&>(plan.steps[step]), [&](const Operand& operand) {
      const Access access = Access::Of(operand, step);
      if (operand.use == Operand::Use::kUpdated) accesses.emplace_back(access).writes = false;
      if (accesses.empty() || !Continues(accesses.back(), access)) return accesses.push_back(access);
      accesses.back().region.width += access.region.width;
    });
  }
  return accesses;
}

}  // namespace foothill
