#include "plan/stage.h"

#include <algorithm>
#include <map>

#include "core/integers.h"
#include "plan/footprint.h"
#include "plan/simplify.h"
#include "plan/workspace.h"

namespace foothill {
namespace {

// For each slot, a number that it shares with all those whose bytes come near its own. Only such slots are
// compared, so that a list of tensors that is worked on in place costs linear time.
std::vector<size_t> Neighbourhoods(const Plan& plan, Addresses addresses) {
  constexpr size_t kFewSlots = 16;
  std::vector<size_t> numbers(addresses.size());
  if (addresses.size() <= kFewSlots) return numbers;
  std::vector<std::pair<Span, int>> spans(addresses.size(), {{INT64_MAX, INT64_MIN}, 0});
  for (const Access& access : Footprint(plan)) {
    if (access.slot < kFirstOperandSlot) continue;
    const Span bounds = Bounds(access.Located(addresses));
    const Span known = spans[access.slot].first;
    spans[access.slot] = {{std::min(known.begin, bounds.begin), std::max(known.end, bounds.end)},
                          access.slot};
  }
  std::ranges::sort(spans, {}, [](const auto& entry) { return entry.first.begin; });
  size_t number = 0;
  int64_t end = INT64_MIN;
  for (const auto& [span, slot] : spans) {
    if (span.begin >= end) number = slot;
    numbers[slot] = number;
    end = std::max(end, span.end);
  }
  return numbers;
}

class Stager {
 public:
  Stager(const Plan& plan, Addresses addresses)
      : plan_(plan),
        addresses_(addresses),
        neighbourhoods_(Neighbourhoods(plan, addresses)),
        written_(addresses.size()) {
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
    std::vector<Step*> needed;
    for (Step& step : steps) {
      if (!IsCopyOntoItself(step)) Protect(*needed.emplace_back(&step));
    }
    if (staged_.steps.empty() && needed.size() == steps.size()) return std::nullopt;
    for (Step* step : needed) staged_.AddAny(std::move(*step));
    return std::move(staged_);
  }

 private:
  // As when a client gives a scatter the same tensor as self and as out.
  bool IsCopyOntoItself(Step& step) const {
    if (!std::holds_alternative<Move>(step)) return false;
    FixedVector<Access, 2> sides;
    ForEachOperand(step, [&](const Operand& operand) { sides.push_back(Access::Of(operand)); });
    return std::min(sides[0].slot, sides[1].slot) >= kFirstOperandSlot &&
           sides[0].Located(addresses_) == sides[1].Located(addresses_) && !IsOverwritten(sides[0], {});
  }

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
    const auto [entry, is_first] = written_[neighbourhoods_[write.slot]].try_emplace(write.slot, region);
    Region& all = entry->second;
    if (is_first) return;
    if (region.axes == all.axes && region.start == all.start + all.width)
      return void(all.width += region.width);
    const int64_t begin = std::min(Bounds(all).begin, Bounds(region).begin);
    all = {begin, std::max(Bounds(all).end, Bounds(region).end) - begin, {}};
  }

  bool IsOverwritten(const Access& read, const std::vector<Access>& pointwise) const {
    constexpr size_t kMostCompared = 64;
    const std::map<int, Region>& nearby = written_[neighbourhoods_[read.slot]];
    // A step that reads an output back wants what the plan has put there, and not what was there before.
    if (read.slot < kFirstOperandSlot || nearby.contains(read.slot)) return false;
    // A copy is always safe, and costs less than so many comparisons.
    if (nearby.size() > kMostCompared) return true;
    const Region region = read.Located(addresses_);
    const auto meets = [&](int slot, const Region& written) {
      return slot != read.slot && FindOverlap(region, written) != Overlap::kNo;
    };
    const auto spoils = [&](const Access& write) {
      const Region written = write.Located(addresses_);
      return !(read.pointwise && region == written) && meets(write.slot, written);
    };
    return std::ranges::any_of(pointwise, spoils) ||
           std::ranges::any_of(nearby, [&](const auto& entry) { return meets(entry.first, entry.second); });
  }

  // The copy's axes keep their order in memory, so that a sum over it is rounded as it would have been.
  void CopyAside(Operand operand) {
    std::ranges::stable_sort(operand.strides, std::greater(),
                             [](const Operand::Stride& stride) { return std::abs(*stride.step); });
    Move copy = MakeDense(operand);
    *operand.place = copy.to = Reserve(staged_, copy.work().written_bytes);
    Simplify(copy);
    staged_.Add(copy);
  }

  const Plan& plan_;
  Addresses addresses_;
  Plan staged_;
  std::vector<size_t> neighbourhoods_;
  std::vector<std::map<int, Region>> written_;  // So far, by neighbourhood and slot.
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
