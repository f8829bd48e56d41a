#include "plan/workspace.h"

#include <map>

#include "core/integers.h"

namespace foothill {
namespace {

class Packer {
 public:
  explicit Packer(Plan& plan) : plan_(plan), temporaries_(plan.temporaries.size()) {
    for (size_t i = 0; i < temporaries_.size(); ++i)
      temporaries_[i].bytes = (i + 1 < temporaries_.size() ? plan.temporaries[i + 1] : plan.workspace_bytes) -
                              plan.temporaries[i];
  }

  void Run() {
    ForEachUse([](size_t step, Temporary& temporary, int64_t /*start*/, Place& /*place*/) {
      temporary.last_step = step;
    });
    plan_.workspace_bytes = 0;
    ForEachUse([this](size_t step, Temporary& temporary, int64_t start, Place& place) {
      if (!temporary.start) Settle(step, temporary);
      place.offset += *temporary.start - start;
    });
    plan_.temporaries.clear();
  }

 private:
  struct Temporary {
    int64_t bytes;
    size_t last_step;
    std::optional<int64_t> start;
  };

  template <class Visit>
  void ForEachUse(Visit visit) {
    const auto use = [&](size_t step, Place& place) {
      if (place.slot != kWorkspaceSlot) return;
      const auto start = std::ranges::upper_bound(plan_.temporaries, place.offset) - 1;
      visit(step, temporaries_[start - plan_.temporaries.begin()], *start, place);
    };
    for (size_t step = 0; step < plan_.steps.size(); ++step)
      ForEachOperand(plan_.steps[step], [&](const Operand& operand) { use(step, *operand.place); });
    if (plan_.late_extent) use(plan_.steps.size(), *plan_.late_extent);
  }

  // In the first gap that is large enough.
  void Settle(size_t step, Temporary& temporary) {
    std::erase_if(alive_, [step](const auto& entry) { return entry.second->last_step < step; });
    int64_t start = 0;
    for (const auto& [other_start, other] : alive_) {
      if (other_start - start >= temporary.bytes) break;
      start = other_start + other->bytes;
    }
    temporary.start = start;
    alive_[start] = &temporary;
    plan_.workspace_bytes = std::max(plan_.workspace_bytes, start + temporary.bytes);
  }

  Plan& plan_;
  std::vector<Temporary> temporaries_;
  std::map<int64_t, const Temporary*> alive_;  // By their starts.
};

}  // namespace

Place Reserve(Plan& plan, int64_t bytes) {
  constexpr int64_t kAlignment = 64;
  FH_REQUIRE(bytes <= kMaxBytes - plan.workspace_bytes, "the workspace size is over the limit of 2^60 bytes");
  plan.temporaries.push_back(plan.workspace_bytes);
  plan.workspace_bytes += RoundUp(bytes, kAlignment);
  return {kWorkspaceSlot, plan.temporaries.back()};
}

void PackWorkspace(Plan& plan) {
  if (!plan.temporaries.empty()) Packer(plan).Run();
}

}  // namespace foothill
