#include "check/order.h"

#include <deque>

#include "check/mode.h"

namespace foothill::check {
namespace {

using runtime::Clock;
using runtime::Tick;

// What a mark stands for.
struct Point {
  std::optional<Clock> clock;
  std::optional<int64_t> stream;  // That it is queued on.
  std::vector<int64_t> waiting;   // The streams that are held up until it has a clock.
};

// A stream may wait for a record that comes later. What is ordered before its next work is not known until
// then, so that work is put off, and can only be reported, not refused.
struct Lane {
  using Deed = std::function<void(Clock& clock, bool can_refuse)>;
  Clock clock;
  std::shared_ptr<Point> awaited;
  std::deque<Deed> put_off;
};

struct Order {
  void Do(int64_t stream, Lane::Deed deed) {
    Lane& lane = lanes[stream];
    lane.awaited ? lane.put_off.push_back(std::move(deed)) : deed(lane.clock, true);
  }

  void Resume(int64_t stream) {
    Lane& lane = lanes[stream];
    if (lane.awaited && lane.awaited->clock) lane.clock.Join(*lane.awaited->clock);
    for (lane.awaited.reset(); !lane.awaited && !lane.put_off.empty();) {
      const Lane::Deed deed = std::move(lane.put_off.front());
      lane.put_off.pop_front();
      deed(lane.clock, false);
    }
  }

  Clock host;
  std::map<int64_t, Lane> lanes;
};

Order& TheOrder() { return runtime::Immortal<Order>(); }

std::shared_ptr<Point> PointOf(runtime::Signal& mark) {
  if (!mark.note) mark.note = std::make_shared<Point>();
  return std::static_pointer_cast<Point>(mark.note);
}

const Work* WorkOf(const runtime::Graph::Node& node) { return static_cast<const Work*>(node.note.get()); }

// `remedy` ends the text.
Finding Race(const Work& work, const Use& use, const History::Entry& other, const char* remedy) {
  constexpr std::array kVerbs = {"reads", "writes", "uses", "frees"};
  constexpr std::array kDeeds = {"read", "written", "used", "freed"};
  const auto kind = static_cast<size_t>(use.kind);
  return {Fault::kUnsynchronized,
          use.name,
          fmt::format("{} {}, which {} {} as {} on stream {}; {}", kVerbs[kind],
                      use.block->Title(Bounds(use.region)), other.site->call,
                      other.writes ? "writes" : "reads", other.name, other.tick.stream, remedy),
          {{kDeeds[kind], work.site},
           {other.writes ? "written" : "read", other.site},
           {"allocated", use.block->allocated}}};
}

std::optional<Finding> FindRace(const Work& work, const Clock* stream) {
  for (const Use& use : work.uses) {
    if (!use.certain) continue;
    if (const History::Entry* other =
            use.block->history.FindConflict(use.region, use.changes(), {TheOrder().host, stream}))
      return Race(work, use, *other,
                  stream == nullptr ? "synchronize that stream first" : "no event orders the two streams");
  }
  return std::nullopt;
}

// The work is going to run, as the task `tick` if it is on a stream.
void Commit(const Work& work, std::optional<Tick> tick) {
  for (const Use& use : work.uses) {
    if (!work.is_operator || use.changes() || !use.certain || use.block->kind == runtime::MemoryKind::kPinned)
      continue;
    if (const std::optional<int64_t> address = use.block->written.FindMissing(use.region)) {
      Report({Fault::kUninitialized,
              use.name,
              fmt::format("reads byte {} of {}, which nothing has written", *address - use.block->span.begin,
                          use.block->Title()),
              {{"read", work.site}, {"allocated", use.block->allocated}}});
    }
  }
  for (const Use& use : work.uses) {
    if (use.kind == Use::Kind::kWrites) use.block->written.Add(use.region);
    if (tick && use.certain)
      use.block->history.Add({use.region, use.changes(), use.name, work.site, *tick}, TheOrder().host);
  }
}

}  // namespace

void CheckOnHost(const Work& work) {
  const Lock lock;
  if (const std::optional<Finding> race = FindRace(work, nullptr)) Refuse(*race);
  Commit(work, std::nullopt);
}

void CheckOnStream(int64_t stream, std::shared_ptr<const Work> work) {
  const Lock lock;
  TheOrder().Do(stream, [stream, work = std::move(work)](Clock& clock, bool can_refuse) {
    if (const std::optional<Finding> race = FindRace(*work, &clock))
      can_refuse ? Refuse(*race) : Report(*race);
    Commit(*work, clock.Advance(stream));
  });
}

void CheckReplay(int64_t stream, std::shared_ptr<const runtime::Graph> graph) {
  const Lock lock;
  for (const auto& node : graph->nodes) {
    if (node.note) RequireStillAllocated(*WorkOf(node));
  }
  TheOrder().Do(stream,
                [stream, graph = std::move(graph), here = Site::Here()](Clock& clock, bool can_refuse) {
                  for (const auto& node : graph->nodes) {
                    std::optional<Finding> race = node.note ? FindRace(*WorkOf(node), &clock) : std::nullopt;
                    if (!race) continue;
                    race->sides.insert(race->sides.begin(), {"replayed", here});
                    can_refuse ? Refuse(*race) : Report(*race);
                  }
                  for (const auto& node : graph->nodes)
                    node.note ? Commit(*WorkOf(node), clock.Advance(stream)) : TheOrder().host.Join(clock);
                });
}

void CheckBranches(const runtime::Graph& graph) {
  const Lock lock;
  const Clock nothing;
  std::map<const Block*, History> histories;
  for (const auto& node : graph.nodes) {
    if (!node.note) continue;
    const Work& work = *WorkOf(node);
    for (const Use& use : work.uses) {
      if (!use.certain) continue;
      History& history = histories[use.block.get()];
      if (const History::Entry* other =
              history.FindConflict(use.region, use.changes(), {nothing, &node.before}))
        Report(Race(work, use, *other, "no event orders these two branches of the graph"));
      history.Add({use.region, use.changes(), use.name, work.site, node.tick}, nothing);
    }
  }
}

void NoteMark(int64_t stream, runtime::Signal& mark) {
  const Lock lock;
  const std::shared_ptr<Point> point = PointOf(mark);
  point->stream = stream;
  TheOrder().Do(stream, [point](Clock& clock, bool /*can_refuse*/) {
    point->clock = clock;
    for (const int64_t waiter : std::exchange(point->waiting, {})) {
      if (TheOrder().lanes[waiter].awaited == point) TheOrder().Resume(waiter);
    }
  });
}

void NoteWait(int64_t stream, runtime::Signal& mark) {
  const Lock lock;
  TheOrder().Do(stream, [stream, point = PointOf(mark)](Clock& clock, bool /*can_refuse*/) {
    if (point->clock) return clock.Join(*point->clock);
    point->waiting.push_back(stream);
    TheOrder().lanes[stream].awaited = point;
  });
}

void NoteHostFunction(int64_t stream) {
  const Lock lock;
  TheOrder().Do(stream, [](Clock& clock, bool /*can_refuse*/) { TheOrder().host.Join(clock); });
}

void NoteReached(runtime::Signal& mark) {
  const Lock lock;
  const std::shared_ptr<Point> point = PointOf(mark);
  if (!point->stream) return;
  // The stream got past a wait that we thought was still open: on a level that a late reset had not yet
  // cleared.
  while (!point->clock) TheOrder().Resume(*point->stream);
  TheOrder().host.Join(*point->clock);
}

void NoteStreamEnded(int64_t stream) {
  const Lock lock;
  runtime::Signal end;
  NoteMark(stream, end);
  NoteReached(end);
  TheOrder().lanes.erase(stream);
}

}  // namespace foothill::check
