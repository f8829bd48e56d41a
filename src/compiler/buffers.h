// The second pass: where each value lies. One that is bound for an output, or for a place in a larger value,
// is computed right there, and a Put takes over the memory of a base that nothing reads later. The rest get
// temporaries, which PackWorkspace lets share.
#pragma once

#include <forward_list>

#include "compiler/schedule.h"

namespace foothill::compiler {

// A value that is to be written somewhere.
struct Task {
  int time;
  const Node* value;
  int to;              // The number of a view: see Buffers::view.
  bool is_own_memory;  // If not, it is a copy for an output or for a Concatenate.
};

class Buffers {
 public:
  Buffers(const Goals& goals, Schedule& schedule, Plan& plan);

  // In the order of their times.
  std::span<const Task> tasks() const { return tasks_; }
  const View& view(int number) const { return *views_[number]; }

  // Whether it can be read from memory by now.
  bool IsWritten(const Node& node) const {
    return node.is<node::Input>() || placements_[node.index].is_written ||
           (node.is<node::Strided>() && IsWritten(*node.inputs[0]));
  }
  void MarkWritten(const Node& node) { placements_[node.index].is_written = true; }
  // Of a node that is written, or that has a task of its own.
  View MemoryOf(const Node& node) const;
  // From now on the node is read from here.
  void Relocate(const Node& node, const View& written);

 private:
  struct Placement {
    int view = -1;
    bool is_written = false;
  };

  void PlaceAndOffer(int time);
  bool Offer(const Node& node, const View& memory, int until);
  bool OfferToConvertedStep(const Node& convert, const View& memory);
  void OfferToDonor(const Node& node, const View& memory, int time);
  bool CanLieIn(const Node& node, const View& memory);
  int Keep(const View& view);

  Schedule& schedule_;
  Plan& plan_;
  SmallVector<Placement, 16> placements_;
  SmallVector<const View*, 4> views_;
  std::forward_list<View> kept_;
  SmallVector<Task, 4> tasks_;
};

}  // namespace foothill::compiler
