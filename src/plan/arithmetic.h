// The steps that run a program. None has an empty loop.
#pragma once

#include "plan/program.h"

namespace foothill {

// Runs a program, whose last instructions store.
struct Map {
  static constexpr const char* kName = "map";
  void ForEachOperand(const OperandVisitor& visit);
  Work work() const;
  bool CanFail() const { return program.Has(Op::kLocate); }
  std::string Details() const;

  Program program;
};

// Combines a value over the inner loops. Sums and products are kept in a wider type, and NaN is the greatest
// value.
struct Reduce {
  static constexpr const char* kName = "reduce";
  void ForEachOperand(const OperandVisitor& visit);
  Work work() const;
  bool CanFail() const { return program.Has(Op::kLocate); }
  std::string Details() const;

  Program program;  // It ends in a kStore of the value, whose operand gets the result instead, converted.
  size_t inner_loops;
  Combiner combiner;
  bool gives_index;  // If so, the result is where the first greatest value is, in the one inner loop.
};

// The same, but it stores the result so far at each position.
struct Scan {
  static constexpr const char* kName = "scan";
  void ForEachOperand(const OperandVisitor& visit);
  Work work() const;
  bool CanFail() const { return program.Has(Op::kLocate); }
  std::string Details() const;

  Program program;
  size_t inner_loops;
  Combiner combiner;
};

// Combines a value into a table, at a computed offset. Only iterations of the inner loops may meet at one
// element, and those are taken in order.
struct Scatter {
  static constexpr const char* kName = "scatter";
  void ForEachOperand(const OperandVisitor& visit);
  Work work() const;
  bool CanFail() const { return true; }
  std::string Details() const;

  Program program;
  size_t inner_loops;
  Combiner combiner;  // There is no kMax of complex numbers.
  // Instructions of the program. The value has the table's dtype, and the condition is kNone or, with
  // kReplace, a bool.
  uint8_t table;
  uint8_t offset;
  uint8_t value;
  uint8_t condition;
};

}  // namespace foothill
