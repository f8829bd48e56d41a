// The nodes of the graph. Only the graph's own functions make them, and only the compiler reads them.
#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "core/small_vector.h"
#include "graph/value.h"
#include "plan/plan.h"

namespace foothill::graph {

// What a node does. The comments name its inputs.
namespace node {

// ---- Strides describe these four, so a view of one is another like it.
struct Input {};
struct Constant {
  ElementBytes bytes;
};
struct Iota {};     // Each element is its own offset, as an int64.
struct Strided {};  // (base): its view is of a dense array of the base's elements.

// ---- These can be computed inside the program of whatever reads them.
struct Convert {};
struct Primitive {
  uint8_t index;
};
struct Gather {};  // (table, an index for each of its first axes)
struct Reduce {
  Combiner combiner;
  AxisSet axes;
};

// ---- These have memory of their own, and compute their inputs on the way.
struct Array {
  std::vector<Byte> bytes;
};
struct Empty {};
struct Copy {};
struct Checked {
  int64_t extent;
};
struct Concatenate {
  size_t axis;
};
struct Update {};  // (base, values, an iota of the positions)
struct Scatter {   // (base, values, an iota that is indexed, the indices, and perhaps a condition)
  Combiner combiner;
  bool has_condition;
};
struct Scan {
  Combiner combiner;
  AxisSet axes;
};
struct ArgMax {
  size_t axis;
};

// ---- These read their inputs from memory too.
struct IndexSelect {  // (table, indices)
  size_t axis;
};
struct RepeatIndices {};  // (counts)
struct Matmul {           // (a, b, perhaps scales and then offsets, and the ends if it has groups)
  foothill::Matmul::Precision precision;
  foothill::Matmul::Quantization quantization;
  foothill::Matmul::Grouping grouping;
};
struct Named {                       // (those of the step's inputs that it has)
  std::shared_ptr<const Step> step;  // It is made of Arrays, whose views have no places yet.
  bool is_dense;                     // Whether all of those must be.
};
struct Result {  // (a node that has several): one after the first, which is that node's own. They are made
                 // right after it.
  size_t which;
};

}  // namespace node

using Operation =
    std::variant<node::Input, node::Constant, node::Iota, node::Strided, node::Convert, node::Primitive,
                 node::Gather, node::Reduce, node::Array, node::Empty, node::Copy, node::Checked,
                 node::Concatenate, node::Update, node::Scatter, node::Scan, node::ArgMax, node::IndexSelect,
                 node::RepeatIndices, node::Matmul, node::Named, node::Result>;

struct Node {
  // The groups above.
  enum class Group : uint8_t { kStrided, kFusible, kProgram, kStep };

  // Not an aggregate, which would be cleared in full before it is filled in.
  Node(Operation&& what, const View& elements, uint64_t made)
      : operation(std::move(what)), view(elements), number(made) {}

  template <class Which>
  bool is() const {
    return std::holds_alternative<Which>(operation);
  }
  template <class Which>
  const Which* as() const {
    return std::get_if<Which>(&operation);
  }
  Group group() const {
    const size_t which = operation.index();
    return which < IndexOf<node::Convert>()       ? Group::kStrided
           : which < IndexOf<node::Array>()       ? Group::kFusible
           : which < IndexOf<node::IndexSelect>() ? Group::kProgram
                                                  : Group::kStep;
  }
  DType dtype() const { return view.dtype; }

  Operation operation;
  View view;  // Outside the first group, only its dtype and extents mean anything.
  SmallVector<const Node*, 3> inputs;
  uint64_t number;                          // Nodes are numbered as they are made, so inputs come first.
  mutable int owners = 0;                   // Values and other nodes.
  mutable int index = 0;                    // For a pass that keeps a table of nodes.
  mutable const Node* next_dead = nullptr;  // So that a long chain is destroyed without recursion.

 private:
  template <class Which, size_t kFrom = 0>
  static constexpr size_t IndexOf() {
    if constexpr (std::same_as<Which, std::variant_alternative_t<kFrom, Operation>>) {
      return kFrom;
    } else {
      return IndexOf<Which, kFrom + 1>();
    }
  }
};

// A value of a new node, which has the dtype and the axes of `view`.
Value MakeValue(Operation&& operation, const View& view, Values inputs = {});
inline Value MakeValue(Operation&& operation, const View& view, std::initializer_list<Value> inputs) {
  return MakeValue(std::move(operation), view, Values(inputs.begin(), inputs.size()));
}

// The results of a step that is made of Arrays. One of rank 0 is left out, as a missing input is. No input
// may be empty unless the first result is, and then the step is dropped.
std::vector<Value> ResultsOf(Step&& step, std::initializer_list<Value> inputs, std::span<const View> results,
                             bool is_dense = false);

// For a node whose strides mean nothing.
inline View Shaped(DType dtype, const Shape& shape) { return View::Dense({}, dtype, shape); }

inline size_t AxisIndex(int64_t axis, size_t rank) { return axis < 0 ? axis + rank : axis; }

}  // namespace foothill::graph
