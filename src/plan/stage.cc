#include "plan/stage.h"

#include <map>

#include "plan/footprint.h"
#include "plan/simplify.h"

namespace foothill {
namespace {

class Stager {
 public:
  Stager(const Plan& plan, Addresses addresses) : addresses_(addresses), staged_(plan) {
    // A copy of one strip would not have the outer steps that the others have.
    for (size_t i = 0; i < plan.steps.size(); ++i) {
      const Join* join = std::get_if<Join>(&plan.steps[i]);
      if (join == nullptr || join->outer.empty()) continue;
      staged_.steps[i] = join->MoveOf(join->strips[0]);
      for (size_t s = 1; s < join->strips.size(); ++s)
        staged_.steps.emplace_back(join->MoveOf(join->strips[s]));
    }
    for (const Access& access : Footprint(plan)) {
      if (access.writes && access.slot >= kFirstOperandSlot) AddWrite(access.slot, access.Located(addresses));
    }
  }

  std::optional<Plan> Run() && {
    for (Step& step : staged_.steps) std::visit([this](auto& s) { Redirect(s); }, step);
    if (copies_.empty()) return std::nullopt;
    for (Step& copy : copies_) staged_.steps.emplace_back(std::move(copy));
    std::rotate(staged_.steps.begin(), staged_.steps.end() - copies_.size(), staged_.steps.end());
    return std::move(staged_);
  }

 private:
  // An output that is written in several pieces counts as all the bytes from its first to its last, so that
  // joining n inputs costs n tests and not n squared.
  void AddWrite(int slot, const Region& region) {
    const auto [entry, is_first] = written_.try_emplace(slot, region);
    if (is_first) return;
    const Span a = Bounds(entry->second);
    const Span b = Bounds(region);
    const int64_t begin = std::min(a.begin, b.begin);
    entry->second = {begin, std::max(a.end, b.end) - begin, {}};
  }

  // If the source of `walk` is also written, copies it aside and makes `walk` read the copy.
  void Redirect(Walk& walk, int64_t width) {
    if (walk.from.slot < kFirstOperandSlot) return;
    const Region read = Reads(walk, width).Located(addresses_);
    const auto meets = [&](const auto& entry) { return FindOverlap(read, entry.second) != Overlap::kNo; };
    if (std::ranges::none_of(written_, meets)) return;

    Move copy{{walk.from, {}, {}}, width};
    int64_t bytes = width;
    for (size_t i = walk.loops.size(); i-- > 0;) {
      Loop& loop = walk.loops[i];
      if (loop.from_step == 0) continue;
      copy.loops.insert(0, {loop.count, loop.from_step, bytes});
      loop.from_step = bytes;
      bytes *= loop.count;
    }
    walk.from = copy.to = Reserve(staged_, bytes);
    staged_.written_bytes += bytes;
    Simplify(copy);
    copies_.emplace_back(copy);
  }

  // For a source that is one loop of `count` items.
  void Redirect(Place& from, int64_t count, int64_t& step, int64_t width) {
    Walk walk{from, {}, {{count, step, 0}}};
    Redirect(walk, width);
    from = walk.from;
    step = walk.loops[0].from_step;
  }

  void Redirect(Move& move) {
    Redirect(move, move.run);
    Simplify(move);
  }
  void Redirect(Cast& cast) { Redirect(cast, Width(cast.from_type)); }
  void Redirect(Pad& pad) {
    pad.loops.push_back(pad.row);
    Redirect(pad, pad.width);
    pad.row = pad.loops.back();
    pad.loops.pop_back();
  }
  void Redirect(Join& join) {
    for (Join::Strip& strip : join.strips) Redirect(strip.from, join.rows, strip.from_step, strip.bytes);
  }
  void Redirect(Runs& runs) { Redirect(runs.from, runs.counts.count, runs.counts.from_step, runs.width); }

  void Redirect(Gather& gather) {
    Redirect(gather.indices, gather.picks.count, gather.index_step, gather.index_width);
    if (gather.extent == 0) return;
    gather.loops.insert(0, {gather.scatters ? gather.picks.count : gather.extent, gather.picks.from_step, 0});
    Redirect(gather, gather.run);
    gather.picks.from_step = gather.loops[0].from_step;
    gather.loops.erase(0);
  }

  Addresses addresses_;
  Plan staged_;
  std::map<int, Region> written_;  // By slot.
  std::vector<Step> copies_;
};

}  // namespace

std::optional<Plan> StageOverlaps(const Plan& plan, Addresses addresses) {
  return Stager(plan, addresses).Run();
}

}  // namespace foothill
