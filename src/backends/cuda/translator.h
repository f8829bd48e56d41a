// Makes the interpreter's code from the instructions of a program.
#pragma once

#include "backends/cuda/launcher.h"

namespace foothill::cuda {

class Translator {
 public:
  // A line of code, or if it is negative, a constant.
  using Value = int;
  static constexpr Value kNoValue = INT32_MAX;

  // The loops from `first_column` on are the columns, and those before are the rows.
  Translator(const Program& program, size_t first_column, Launcher& launcher);

  int64_t rows() const { return kernel_.rows; }
  int64_t columns() const { return kernel_.columns; }
  bool IsSingle(size_t instruction) const { return is_single_[instruction]; }
  // How many columns a thread can have in a tile.
  int lanes() const { return lanes_; }

  // Adds the code that an instruction still needs.
  Value Evaluate(size_t instruction);
  // For one that is no function of its sources alone, such as a reduction.
  void Define(size_t instruction, Value value) { values_[instruction] = value; }
  Value Convert(Value value, DType from, DType to);
  void Store(const Instruction& store, Value value);
  // `op` is one of those that use an accumulator.
  Value Accumulate(Code::Op op, AccumulatorKind kind, DType dtype, Value value = kNoValue);
  // What `add` adds is run for each tile, and its values cannot be used afterwards.
  void ForEachTile(const std::function<void()>& add);

  // How the elements are shared among threads.
  struct Partition {
    int team;
    int lanes;
    int64_t parts = 1;
    bool is_one_column = false;  // For the merging of parts.
  };
  // Null if the kernel cannot do it, and otherwise valid for as long as this is.
  Interpreter* Finish(const Partition& partition);

 private:
  struct Line {
    Code code;
    std::array<Value, 3> sources;
    int last_use = 0;  // From a slot.
  };

  Value Add(Code code, std::array<Value, 3> sources = {kNoValue, kNoValue, kNoValue});
  Value Constant(const Instruction& instruction);
  uint8_t AddConstant(uint64_t bits);
  uint8_t AddSite(const Instruction& instruction);
  void AssignSlots();
  // The place for one more in a table of the kernel's. If there is none, the translation fails.
  template <class T, size_t kSize>
  uint8_t Append(std::array<T, kSize>& table, size_t& size, const T& item);

  const Program& program_;
  const size_t first_column_;
  Launcher& launcher_;
  std::array<bool, Program::kMostInstructions> is_single_;
  std::array<Value, Program::kMostInstructions> values_;
  std::array<uint8_t, Program::kMostInstructions> site_of_;  // Each operand's, or kNone.
  int lanes_ = kLanes;
  bool fits_ = true;
  SmallVector<Line, 32> lines_;
  Value last_result_ = kNoValue;
  size_t constants_ = 0;
  size_t sites_ = 0;
  size_t jumps_ = 0;
  Interpreter kernel_;
};

}  // namespace foothill::cuda
