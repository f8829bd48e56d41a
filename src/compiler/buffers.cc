#include "compiler/buffers.h"

#include <algorithm>
#include <climits>

#include "graph/strides.h"
#include "plan/build.h"

namespace foothill::compiler {
namespace {

bool IsPut(const Node& node) { return node.is<node::Update>() || node.is<node::Scatter>(); }

// Such a Put is a single step, since its base needs no copy.
bool IsPutInPlace(const Node& node, const View& memory) {
  return IsPut(node) && node.inputs[0]->is<node::Input>() &&
         graph::NameSameElements(node.inputs[0]->view, memory);
}

// A named step writes any layout, so it can spare such a copy.
bool IsRearrangedResult(const Node& node) {
  if (!node.is<node::Copy>() || !node.inputs[0]->is<node::Strided>()) return false;
  const Node& base = *node.inputs[0]->inputs[0];
  return base.is<node::Named>() || base.is<node::Result>();
}

int FirstWriteOf(const Node& node) {
  int first = node.index;
  if (node.is<node::Concatenate>() || node.is<node::Result>()) {
    for (const Node* input : node.inputs) first = std::min(first, input->index);
  }
  return first;
}

// Whether its step can store another dtype at no cost.
bool StoresAs(const Node& node, DType dtype) {
  if (node.is<node::Matmul>())
    return node.dtype() == DType::kF32 && (dtype == DType::kF16 || dtype == DType::kBF16);
  return node.is<node::Scan>() || node.is<node::ArgMax>();
}

}  // namespace

Buffers::Buffers(const Goals& goals, Schedule& schedule, Plan& plan) : schedule_(schedule), plan_(plan) {
  placements_.reserve(schedule.size());
  for (int time = 0; time < schedule.size(); ++time) placements_.emplace_back();
  int time = schedule.size();
  for (const auto& [to, value] : goals.outputs) {
    if (!Offer(value.node(), to, INT_MAX)) {
      tasks_.emplace_back(time, &value.node(), static_cast<int>(views_.size()), false);
      views_.emplace_back(&to);
      OfferToDonor(value.node(), to, time);
    }
    ++time;
  }
  for (time = schedule.size(); time-- > 0;) {
    if (schedule[time].is_materialized) PlaceAndOffer(time);
  }
  // A node's own memory comes before any copy of it.
  const auto order = [](const Task& task) { return std::tuple(task.time, !task.is_own_memory, task.to); };
  std::sort(tasks_.begin(), tasks_.end(), [&](const Task& a, const Task& b) { return order(a) < order(b); });
}

// All that read this node have made their offers.
void Buffers::PlaceAndOffer(int time) {
  const Node& node = *schedule_[time].node;
  Placement& placement = placements_[time];
  if (const auto* array = node.as<node::Array>())
    return Relocate(node, View::Dense(plan_.AddConstant(array->bytes), node.dtype(), node.view.shape()));
  if (placement.view < 0) {
    placement.view = Keep(AddTemporary(plan_, node.dtype(), node.view.shape()));
    if (node.is<node::Convert>()) OfferToConvertedStep(node, view(placement.view));
  }
  if (placement.is_written) return;
  tasks_.emplace_back(time, &node, placement.view, true);

  const View& memory = view(placement.view);
  if (IsPut(node)) Offer(*node.inputs[0], memory, time);
  if (IsRearrangedResult(node)) Offer(*node.inputs[0], memory, time);
  OfferToDonor(node, memory, time);
  if (const auto* concatenate = node.as<node::Concatenate>()) {
    int64_t begin = 0;
    for (const Node* part : node.inputs) {
      const int64_t extent = part->view.extent(concatenate->axis);
      const View slice = memory.Slice(concatenate->axis, std::exchange(begin, begin + extent), extent);
      if (!Offer(*part, slice, time)) tasks_.emplace_back(part->index, part, Keep(slice), false);
    }
  }
}

// Gives whether the node will be computed in this memory, which may be overwritten after `until`.
bool Buffers::Offer(const Node& node, const View& memory, int until) {
  const Scheduled& entry = schedule_[node];
  if (node.is<node::Strided>()) {
    const std::optional<View> whole = graph::Invert(node.view, node.inputs[0]->view, memory);
    return whole && Offer(*node.inputs[0], *whole, until);
  }
  if (placements_[node.index].view >= 0 || entry.last_read > until) return false;
  if (node.is<node::Convert>() && OfferToConvertedStep(node, memory)) return true;
  if (!entry.is_materialized || node.is<node::Array>() || !CanLieIn(node, memory)) return false;
  placements_[node.index].view = Keep(memory);
  return true;
}

// If nothing else reads a step's result, the step converts it.
bool Buffers::OfferToConvertedStep(const Node& convert, const View& memory) {
  const Node& step = *convert.inputs[0];
  if (!StoresAs(step, memory.dtype) || schedule_[step].readers > 1 || !CanLieIn(step, memory) ||
      !CanLieIn(convert, memory))
    return false;
  Relocate(convert, memory);
  placements_[step.index].view = placements_[convert.index].view;
  return true;
}

// The result of a matmul is then still in cache when it is overwritten.
void Buffers::OfferToDonor(const Node& node, const View& memory, int time) {
  const Node* donor = schedule_[node].donor;
  if (donor != nullptr && donor->dtype() == memory.dtype && memory.contiguous()) Offer(*donor, memory, time);
}

bool Buffers::CanLieIn(const Node& node, const View& memory) {
  // An input in the same slot must have been read by then, but one step takes care of its own reads.
  if (schedule_.LastReadOf(memory.origin.slot) >= FirstWriteOf(node) + (IsPutInPlace(node, memory) ? 1 : 0))
    return false;
  if (memory.contiguous()) return true;
  for (const Node* view = schedule_[node].first_view; view != nullptr; view = schedule_[*view].next_view) {
    if (!graph::Rebase(view->view, memory)) return false;
  }
  return !schedule_[node].must_be_dense &&
         (!IsPut(node) || graph::Rebase(graph::PartAt(*node.inputs[2], node.dtype()), memory));
}

View Buffers::MemoryOf(const Node& node) const {
  if (const int number = placements_[node.index].view; number >= 0) return view(number);
  return node.is<node::Input>() ? node.view : graph::Rebase(node.view, MemoryOf(*node.inputs[0])).value();
}

void Buffers::Relocate(const Node& node, const View& written) {
  placements_[node.index] = {Keep(written), true};
}

int Buffers::Keep(const View& view) {
  views_.emplace_back(&kept_.emplace_front(view));
  return static_cast<int>(views_.size()) - 1;
}

}  // namespace foothill::compiler
