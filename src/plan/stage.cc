#include "plan/stage.h"

#include <map>

#include "core/integers.h"
#include "plan/footprint.h"
#include "plan/simplify.h"
#include "plan/workspace.h"

namespace foothill {
namespace {

class Stager {
 public:
  Stager(const Plan& plan, Addresses addresses) : plan_(plan), addresses_(addresses) {
    staged_.workspace_bytes = plan.workspace_bytes;
    staged_.late_extent = plan.late_extent;
    staged_.operands = plan.operands;
    for (const Byte byte : plan.constants) staged_.constants.emplace_back(byte);
  }

  std::optional<Plan> Run() && {
    std::vector<Step> steps;
    for (const Step& step : plan_.steps) {
      // A copy of one strip would not have the outer steps that the others have.
      const Join* join = std::get_if<Join>(&step);
      if (join == nullptr || join->outer.empty()) {
        steps.push_back(step);
      } else {
        for (const Join::Strip& strip : join->strips) steps.emplace_back(join->MoveOf(strip));
      }
    }
    for (Step& step : steps) Protect(step);
    if (staged_.steps.empty()) return std::nullopt;
    for (Step& step : steps) std::visit([this](auto& kind) { staged_.Add(std::move(kind)); }, step);
    return std::move(staged_);
  }

 private:
  void Protect(Step& step) {
    std::vector<Access> pointwise;
    ForEachOperand(step, [&](const Operand& operand) {
      if (operand.use == Operand::Use::kRead || operand.place->slot < kFirstOperandSlot) return;
      operand.pointwise ? pointwise.push_back(Access::Of(operand)) : AddWrite(Access::Of(operand));
    });
    ForEachOperand(step, [&](const Operand& operand) {
      if (operand.use == Operand::Use::kRead && IsOverwritten(Access::Of(operand), pointwise))
        CopyAside(operand);
    });
    for (const Access& write : pointwise) AddWrite(write);
  }

  // An output that is written in several pieces counts as all the bytes from its first to its last, so that
  // joining n inputs costs n tests and not n squared.
  void AddWrite(const Access& write) {
    const Region region = write.Located(addresses_);
    const auto [entry, is_first] = written_.try_emplace(write.slot, region);
    Region& all = entry->second;
    if (is_first) return;
    if (region.axes == all.axes && region.start == all.start + all.width)
      return void(all.width += region.width);
    const int64_t begin = std::min(Bounds(all).begin, Bounds(region).begin);
    all = {begin, std::max(Bounds(all).end, Bounds(region).end) - begin, {}};
  }

  bool IsOverwritten(const Access& read, const std::vector<Access>& pointwise) const {
    // A step that reads an output back wants what the plan has put there, and not what was there before.
    if (read.slot < kFirstOperandSlot || written_.contains(read.slot)) return false;
    const Region region = read.Located(addresses_);
    const auto meets = [&](int slot, const Region& written) {
      return slot != read.slot && FindOverlap(region, written) != Overlap::kNo;
    };
    const auto spoils = [&](const Access& write) {
      const Region written = write.Located(addresses_);
      return !(read.pointwise && region == written) && meets(write.slot, written);
    };
    return std::ranges::any_of(pointwise, spoils) ||
           std::ranges::any_of(written_, [&](const auto& entry) { return meets(entry.first, entry.second); });
  }

  void CopyAside(const Operand& operand) {
    Move copy = MakeDense(operand);
    *operand.place = copy.to = Reserve(staged_, copy.work().written_bytes);
    Simplify(copy);
    staged_.Add(copy);
  }

  const Plan& plan_;
  Addresses addresses_;
  Plan staged_;
  std::map<int, Region> written_;  // By slot, so far.
};

}  // namespace

Move MakeDense(const Operand& operand) {
  Move copy{*operand.place, {}, {}, operand.width};
  int64_t bytes = operand.width;
  for (size_t i = operand.strides.size(); i-- > 0;) {
    const auto [count, step] = operand.strides[i];
    if (*step == 0) continue;
    copy.loops.insert(0, {count, *step, bytes});
    *step = bytes;
    bytes = CheckedMul(bytes, count, "the workspace size");
  }
  return copy;
}

std::optional<Plan> StageOverlaps(const Plan& plan, Addresses addresses) {
  return Stager(plan, addresses).Run();
}

}  // namespace foothill
