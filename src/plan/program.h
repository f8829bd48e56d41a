// A short expression that is worked out at each position of some loops.
#pragma once

#include <optional>
#include <vector>

#include "plan/step.h"

namespace foothill {

enum class Combiner : uint8_t { kSum, kMax, kProduct, kReplace };

// It gives a value of type `dtype`. A later instruction names that by this one's position.
struct Instruction {
  static constexpr uint8_t kNone = 255;

  enum class Op : uint8_t {
    kConstant,
    kLoad,        // The operand's element.
    kCoordinate,  // The operand has no memory. Its offset is the value, as an int64.
    kTable,       // No value. It names an operand that has more axes, after those of the loops.
    kLocate,   // (table, index, offset or none): the offset, plus that of the index on the table's extra axis
               // `which`.
    kFetch,    // (table, offset): the element there.
    kConvert,  // (value)
    kPrimitive,  // (up to three values): number `which` of primitives.h.
    kReduce,     // (value): combined over the last loop, with combiner `which`.
    kStore,      // (value): no value, but it goes to the operand.
  };

  bool has_operand() const {
    return op == Op::kLoad || op == Op::kCoordinate || op == Op::kTable || op == Op::kStore;
  }

  Op op;
  DType dtype;
  uint8_t which = 0;
  uint8_t operand = 0;
  std::array<uint8_t, 3> sources = {kNone, kNone, kNone};
  ElementBytes constant{};
};

using Op = Instruction::Op;

// Which of up to kMaxAxes axes are meant, as bits.
using AxisSet = uint32_t;

struct Program {
  static constexpr size_t kMostInstructions = 128;

  int64_t size() const { return Size(loops); }
  bool Has(Op op) const { return std::ranges::count(code, op, &Instruction::op) > 0; }
  // The operand that is read at the most positions, or else the first.
  size_t LargestLoad() const;

  // Puts the `inner` loops last, drops those of one iteration and merges the rest where it can. Both groups
  // keep at least one loop, unless `inner` is null, and this gives the number of inner ones. Within a group,
  // the order is that of operand `lead` in memory, or with none, as it was.
  size_t Arrange(std::optional<AxisSet> inner, std::optional<size_t> lead);

  // For the step that holds it. Tables are read, but for `except`.
  void ForEachRead(const OperandVisitor& visit, std::optional<size_t> except = std::nullopt);
  void ForEachStore(const OperandVisitor& visit);
  int64_t Cost() const;
  std::string Details() const;

  Shape loops;                 // Their counts, outermost first.
  std::vector<View> operands;  // Each has an axis for each loop.
  std::vector<Instruction> code;
};

}  // namespace foothill
