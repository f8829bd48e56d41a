// The steps that compute. None has an empty loop.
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

// Along the last axis. It is stable, and NaN is the greatest value. The results' rows may be shorter, though
// not empty, and then hold the first of that order.
struct Sort {
  static constexpr const char* kName = "sort";
  void ForEachOperand(const OperandVisitor& visit);
  Work work() const;
  bool CanFail() const { return false; }
  std::string Details() const;

  const View& from() const { return views[0]; }
  const View& values() const { return views[1]; }
  const View& indices() const { return views[2]; }  // int64.

  std::vector<View> views;  // On the heap, since the largest step decides the size of every plan.
  bool descends;
};

// The stable order of the rows of a dense matrix, which are compared element by element, as a Sort compares.
// Its dtype is a real one that primitives compute in.
struct Lexsort {
  static constexpr const char* kName = "lexsort";
  void ForEachOperand(const OperandVisitor& visit);
  Work work() const;
  bool CanFail() const { return false; }
  std::string Details() const;

  const View& rows() const { return views[0]; }
  const View& order() const { return views[1]; }  // Dense int64.

  std::vector<View> views;
};

// c = a b, for the last two axes of each. The others have the same extents in all three. Each is float32,
// float16 or bfloat16, and the sums are float32.
struct Matmul {
  static constexpr const char* kName = "matmul";
  void ForEachOperand(const OperandVisitor& visit);
  Work work() const;
  bool CanFail() const { return false; }
  std::string Details() const;

  // What a chip's matrix unit loses.
  struct Precision {
    enum class Inputs : uint8_t { kExact, kFloat16, kHf32 };
    Inputs inputs = Inputs::kExact;
    DType sums = DType::kF32;  // Each is rounded to this on its way to c.
  };

  // With scales, b is one matrix of int8, and stands for (b + offset) * scale. Each row of those two serves
  // `group` rows of b.
  struct Quantization {
    int64_t group = 0;
    Packing packing = Packing::kNone;  // Of b.
  };

  const View& a() const { return views[0]; }
  const View& b() const { return views[1]; }
  const View& c() const { return views[2]; }
  const View* scales() const { return views.size() > 3 ? &views[3] : nullptr; }
  const View* offsets() const { return views.size() > 4 ? &views[4] : nullptr; }

  std::vector<View> views;
  Precision precision;
  Quantization quantization;
};

}  // namespace foothill
