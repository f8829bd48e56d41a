// The first pass: the order of the nodes, which of them are computed into memory, and when each is read.
#pragma once

#include "compiler/compile.h"
#include "graph/node.h"

namespace foothill::compiler {

using graph::Node;
namespace node = graph::node;

// The most that one value's program may have. The rest is for stores and for the offsets of iotas.
inline constexpr int kMostFused = 96;

// Time is counted in nodes, in the order in which they were made. The outputs come after all nodes.
struct Scheduled {
  const Node* node;
  bool is_materialized = false;  // At its own time. Any other node is computed by whatever reads it.
  bool must_be_dense = false;
  int readers = 0;  // Nodes and goals that have it as an input.
  int last_read = -1;
  // These three are of the node together with all that is fused into it.
  int instructions = 1;  // At most.
  int cost = 0;          // For each element, in passes of an addition.
  bool reduces = false;
  const Node* donor = nullptr;  // A matmul of its shape that it reads, and may replace element by element.
  // The Strided nodes of one base make a list.
  const Node* first_view = nullptr;
  const Node* next_view = nullptr;
  int visit = 0;
};

class Schedule {
 public:
  explicit Schedule(const Goals& goals);

  int size() const { return static_cast<int>(nodes_.size()); }
  Scheduled& operator[](int time) { return nodes_[time]; }
  Scheduled& operator[](const Node& node) { return nodes_[node.index]; }

  // Of the inputs that lie in this slot. It is -1 if there are none.
  int LastReadOf(int slot) const { return slot < std::ssize(slot_reads_) ? slot_reads_[slot] : -1; }

  // A walk over nodes takes a number, by which it tells those that it has met.
  int NewWalk() { return ++walks_; }
  bool IsNewTo(int walk, const Node& node) { return std::exchange((*this)[node].visit, walk) != walk; }

 private:
  void Collect(const Goals& goals);
  void Measure(Scheduled& entry);
  int CountInstructions(const Node& node, int walk);
  void NoteReads(int time);
  void NoteRead(const Node& node, int time);
  void Materialize(const Node& node);

  SmallVector<Scheduled, 16> nodes_;
  SmallVector<int, 8> slot_reads_;
  int walks_ = 0;
};

// Of the node alone, in a program.
int InstructionsOf(const Node& node);

}  // namespace foothill::compiler
