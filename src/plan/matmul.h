#pragma once

#include <optional>

#include "plan/program.h"

namespace foothill {

// c = a b, for the last two axes of each. The others have the same extents in all three. Each is float32,
// float16 or bfloat16, and the sums are float32. Or a and b are int8, and the sums and c are int32.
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

  // With scales, b is int8, and stands for (b + offset) * scale. Each row of those two serves `group` rows of
  // b. Only with experts may b be more than one matrix.
  struct Quantization {
    int64_t group = 0;
    Packing packing = Packing::kNone;  // Of b.
  };

  // What is cut into groups, which end where the int64 `ends` say. Those never fall, nor pass the extent.
  enum class Grouping : uint8_t {
    kNone,
    kRows,   // Of a and c. Each group has its own matrix of b. Rows after the last group are zero.
    kDepth,  // Each group has its own matrix of c.
  };

  // Of a b in FRACTAL_NZ, which only the CPU back end gets. Its strides are those within a block.
  struct Blocks {
    int64_t length = 0;  // None if it is 0.
    int64_t stride = 0;
    bool runs_down = false;  // Whether they cut the depth, or else the columns.
  };

  // Float32 holds a sum of so many products of int8 exactly.
  static constexpr int64_t kExactDepth = 1024;

  // A Map that takes each tile of c when it is finished. Then c itself is never in memory.
  struct Epilogue {
    Program program;  // Its loops are the axes of c.
    size_t operand;   // That stands for c.
  };

  const View& a() const { return views[0]; }
  const View& b() const { return views[1]; }
  const View& c() const { return views[2]; }
  const View* scales() const { return Optional(3); }
  const View* offsets() const { return Optional(4); }
  const View* ends() const { return Optional(5); }
  const View* Optional(size_t i) const {
    return i < views.size() && views[i].rank() > 0 ? &views[i] : nullptr;
  }
  bool is_integral() const { return c().dtype == DType::kI32; }

  std::vector<View> views;
  Precision precision;
  Quantization quantization;
  Grouping grouping = Grouping::kNone;
  std::optional<Epilogue> epilogue;
  Blocks blocks;
};

using Rounding = Matmul::Precision::Inputs;

}  // namespace foothill
