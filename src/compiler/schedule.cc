#include "compiler/schedule.h"

#include <algorithm>
#include <climits>

#include "plan/primitives.h"

namespace foothill::compiler {
namespace {

bool ReadsFromMemory(const Node& node, size_t input) {
  return node.group() == Node::Group::kStep ||
         (input == 0 && (node.is<node::Strided>() || node.is<node::Gather>()));
}

int CostOf(const Node& node) {
  constexpr int kCostOfGather = 4;
  if (const auto* primitive = node.as<node::Primitive>()) return primitives::kFacts[primitive->index].cost;
  return node.is<node::Gather>() ? kCostOfGather : 0;
}

}  // namespace

int InstructionsOf(const Node& node) {
  if (node.is<node::Gather>() || node.is<node::Scatter>()) return static_cast<int>(node.inputs.size());
  return node.is<node::Iota>() && node.view.origin.offset != 0 ? 3 : 1;
}

Schedule::Schedule(const Goals& goals) {
  Collect(goals);
  if (goals.late_extent) Materialize(goals.late_extent.node());
  for (Scheduled& entry : nodes_) {
    const Node& node = *entry.node;
    if (node.group() >= Node::Group::kProgram) entry.is_materialized = true;
    for (size_t i = 0; i < node.inputs.size(); ++i) {
      if (ReadsFromMemory(node, i)) Materialize(*node.inputs[i]);
      ++(*this)[*node.inputs[i]].readers;
    }
    if (node.is<node::Result>()) entry.must_be_dense = (*this)[*node.inputs[0]].must_be_dense;
    if (const auto* named = node.as<node::Named>(); named != nullptr && named->is_dense) {
      entry.must_be_dense = true;
      for (const Node* input : node.inputs)
        (*this)[input->is<node::Strided>() ? *input->inputs[0] : *input].must_be_dense = true;
    }
    if (node.is<node::Strided>()) entry.next_view = std::exchange((*this)[*node.inputs[0]].first_view, &node);
  }
  for (Scheduled& entry : nodes_) Measure(entry);

  int time = size();
  for (const Goals::Output& output : goals.outputs) {
    ++(*this)[output.value.node()].readers;
    NoteRead(output.value.node(), time++);
  }
  if (goals.late_extent) NoteRead(goals.late_extent.node(), INT_MAX);
  for (time = size(); time-- > 0;) NoteReads(time);
}

void Schedule::Collect(const Goals& goals) {
  SmallVector<const Node*, 16> found;
  const auto add = [&](const Node& node) {
    if (node.index < std::ssize(found) && found[node.index] == &node) return;
    node.index = static_cast<int>(found.size());
    found.emplace_back(&node);
  };
  for (const Goals::Output& output : goals.outputs) add(output.value.node());
  for (const graph::Value& check : goals.checks) add(check.node());
  if (goals.late_extent) add(goals.late_extent.node());
  for (size_t i = 0; i < found.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
    for (const Node* input : found[i]->inputs) add(*input);
  }
  // A formula's own order keeps few values alive, as that of a loop over blocks does.
  std::sort(found.begin(), found.end(), [](const Node* a, const Node* b) { return a->number < b->number; });
  nodes_.reserve(found.size());
  for (const Node* node : found) {
    node->index = size();
    nodes_.emplace_back(node);
  }
}

// Inputs and views are in memory as they are.
void Schedule::Materialize(const Node& node) {
  if (!node.is<node::Input>() && !node.is<node::Strided>()) (*this)[node].is_materialized = true;
}

void Schedule::Measure(Scheduled& entry) {
  constexpr int kMostCost = 1 << 16;
  const Node& node = *entry.node;
  entry.instructions = InstructionsOf(node);
  if (node.inputs.empty() || node.is<node::Strided>() || node.is<node::Concatenate>()) return;
  entry.cost = CostOf(node);
  entry.reduces = node.is<node::Reduce>();
  for (const Node* input : node.inputs) {
    const Scheduled& from = (*this)[*input];
    entry.instructions += from.is_materialized ? 1 : from.instructions;
    entry.reduces |= from.reduces && node.group() == Node::Group::kFusible;
    if (entry.donor == nullptr && (node.is<node::Primitive>() || node.is<node::Convert>())) {
      const Node* donor = input->is<node::Matmul>() ? input : from.is_materialized ? nullptr : from.donor;
      if (donor != nullptr && donor->view.HasShape(node.view.shape())) entry.donor = donor;
    }
    if (!from.is_materialized && !node.is<node::Reduce>())
      entry.cost = std::min(entry.cost + from.cost, kMostCost);
  }
  if (entry.instructions <= kMostFused / 2) return;
  // That sum has counted a shared input more than once. A long program is best cut where its paths meet.
  entry.instructions = CountInstructions(node, NewWalk());
  if (entry.instructions > kMostFused / 2 && entry.readers > 1) Materialize(node);
  for (; entry.instructions > kMostFused; entry.instructions = CountInstructions(node, NewWalk())) {
    const auto length = [this](const Node* input) {
      return (*this)[*input].is_materialized ? 0 : (*this)[*input].instructions;
    };
    Materialize(**std::ranges::max_element(node.inputs, {}, length));
  }
}

int Schedule::CountInstructions(const Node& node, int walk) {
  int count = InstructionsOf(node);
  for (const Node* input : node.inputs) {
    if (!IsNewTo(walk, *input)) continue;
    count +=
        (*this)[*input].is_materialized || input->is<node::Strided>() ? 1 : CountInstructions(*input, walk);
  }
  return count;
}

// All that read this node have been seen.
void Schedule::NoteReads(int time) {
  const Scheduled& entry = nodes_[time];
  const Node& node = *entry.node;
  for (const Node* input : node.inputs) {
    // A part is put in its place as soon as it is made, so that what it is computed from can go.
    NoteRead(*input, node.is<node::Concatenate>() ? input->index
                     : entry.is_materialized      ? time
                                                  : entry.last_read);
  }
  if (!node.is<node::Input>()) return;
  const int slot = node.view.origin.slot;
  while (std::ssize(slot_reads_) <= slot) slot_reads_.emplace_back(-1);
  slot_reads_[slot] = std::max(slot_reads_[slot], entry.last_read);
}

void Schedule::NoteRead(const Node& node, int time) {
  Scheduled& entry = (*this)[node];
  entry.last_read = std::max(entry.last_read, time);
}

}  // namespace foothill::compiler
