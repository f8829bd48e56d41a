// Collects the values of expressions, and turns them into steps when they are stored. It checks nothing:
// shapes must broadcast, and dtypes be those that each instruction takes.
#pragma once

#include "plan/plan.h"

namespace foothill {

class Builder {
 public:
  // Nothing is computed for one until it is stored, and then again for each step that needs it.
  using Value = uint8_t;
  static constexpr Value kNoValue = Instruction::kNone;

  struct Output {
    const View* to;
    Value value;
  };

  explicit Builder(Plan& plan) : plan_(plan) {}
  Plan& plan() { return plan_; }

  // For a plan of many rounds. No value from before may be used again.
  void NextRound();

  DType dtype(Value value) const { return nodes_[value].instruction.dtype; }
  // Only the extents mean anything.
  const View& form(Value value) const { return nodes_[value].view; }

  Value Constant(DType dtype, const ElementBytes& bytes, const Shape& shape = {});
  Value Load(const View& view);
  // The position along one axis of this shape.
  Value Coordinate(const Shape& shape, size_t axis);
  Value Convert(Value value, DType to);
  Value Apply(uint8_t primitive, DType result, const std::array<Value, 3>& sources);
  // The axes stay, with extent 1. A fold of nothing is 0.
  Value Fold(Combiner combiner, Value value, AxisSet axes);

  // Memory that is reached along the `indexed` axes by computed indices, and along the rest as any operand
  // is.
  Value Table(const View& rest, const Axes& indexed);
  // There is an int64 for each indexed axis. A negative one counts from the end, and one out of range fails
  // the step.
  Value Locate(Value table, std::span<const Value> indices);
  Value Fetch(Value table, Value offset);

  // Each value has the dtype of its output, and broadcasts to its shape. The outputs broadcast to the first.
  void Store(std::span<const Output> outputs);
  // `to` has the shape of the value, with the axes of a reduction as 1.
  void StoreIndexOfMax(const View& to, Value value, size_t axis);
  void StoreRunning(Combiner combiner, const View& to, Value value, AxisSet axes);
  // With `distinct`, the caller promises that no two positions meet at one element.
  void Scatter(Combiner combiner, Value table, Value offset, Value value, Value condition = kNoValue,
               bool distinct = false);

 private:
  struct Node {
    Instruction instruction;  // Its sources are Values.
    View view;                // The shape, and for a leaf its memory.
    Axes indexed;
    AxisSet folded = 0;
  };
  using Positions = std::array<uint8_t, Program::kMostInstructions>;  // Of each value in a program, or kNone.

  Value Add(Op op, DType dtype, const std::array<Value, 3>& sources = {kNoValue, kNoValue, kNoValue},
            uint8_t which = 0);
  Value Newest() const;
  Value AddLeaf(Op op, const View& view);
  Positions Needs(std::span<const Output> outputs) const;
  // With a kStore for each output that has a view.
  Positions Compile(const Shape& shape, std::span<const Output> outputs, Program& program,
                    bool is_flat = false) const;
  bool IsFlat(const View& to) const;
  bool StoreWithFolds(std::span<const Output> outputs);
  bool StoreAsReduce(const Output& output);
  void ComputeFolds(std::span<const Output> outputs);
  void AddReduce(const View& to, Value value, AxisSet axes, Combiner combiner, bool gives_index);

  Plan& plan_;
  SmallVector<Node, 16> nodes_;
};

}  // namespace foothill
