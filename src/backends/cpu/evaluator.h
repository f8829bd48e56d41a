// Runs a program a tile at a time: each instruction over the whole tile, and then the next. So the code grows
// with the primitives plus the dtypes, not with their product, and an expression reads memory once however
// long it is.
#pragma once

#include "backends/cpu/kernels/arithmetic.h"
#include "backends/cpu/room.h"
#include "backends/cpu/tiles.h"

namespace foothill::cpu {

// How a program's loops are cut into tiles. A tile takes several turns of two loops at most, and one of the
// others. Tiles are numbered in the order of the loops, and depend on nothing but the program.
struct Tiling {
  static constexpr int64_t kElements = 2048;
  // Rows are cut at multiples of this, and a tile of less than twice as many columns has several rows.
  static constexpr int64_t kShortRow = 64;
  // In a smaller tile than this, going from one instruction to the next takes longer than the work.
  static constexpr int64_t kFewElements = 256;
  // From so many columns on, a row that has one index is moved as a whole.
  static constexpr int64_t kWholeRow = 8;
  static constexpr size_t kNoLoop = kMaxAxes;

  // The rows are a hint, which is taken only if the columns are few.
  static Tiling Of(const Program& program, size_t column_loop, size_t row_loop,
                   int64_t most_columns = kElements);

  // Of the loops from `first` to before `end`, the last one that has the most turns.
  static size_t LongestLoop(const Program& program, size_t first, size_t end);

  int64_t elements() const { return size.rows * size.columns; }
  // This, unless it is small and the other is much larger.
  const Tiling& Or(const Tiling& other) const {
    return elements() < kFewElements && other.elements() >= 2 * elements() ? other : *this;
  }
  int64_t TurnsPerTile(size_t loop) const {
    return loop == column_loop ? size.columns : loop == row_loop ? size.rows : 1;
  }
  // The tiles that the loops from `first` on are cut into.
  int64_t Count(const Program& program, size_t first = 0) const;

  size_t column_loop;
  size_t row_loop;
  Grid size;
};

class Evaluator {
 public:
  // It runs the first `count` instructions, and starts at this tile.
  Evaluator(const Program& program, size_t count, Addresses addresses, const Tiling& tiling, int64_t tile,
            bool streams = false);
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;
  ~Evaluator();

  // The driver does this instruction's work itself, and no other instruction that runs may read its value.
  void Omit(size_t instruction);
  void Evaluate();
  void NextTile();

  // Of the current tile.
  Grid size() const { return size_; }
  int64_t position(size_t loop) const { return index_[loop]; }
  // Whether an instruction has one value for the whole tile, or else one for each of its rows.
  bool IsSingle(size_t instruction) const { return states_[instruction].varies == Varies::kNever; }
  bool IsPerRow(size_t instruction) const { return states_[instruction].varies == Varies::kByRow; }
  const Byte* Values(size_t instruction) const { return states_[instruction].values; }
  // The same with a value for each position, in row-major order.
  const Byte* Spread(size_t instruction);
  // A copy from such values to where the operand lies.
  Block To(size_t operand, const Byte* values, int64_t width) const;

 private:
  // Within a tile. A result varies as much as the most varied of its sources.
  enum class Varies : uint8_t { kNever, kByRow, kByElement };
  struct State {
    const Byte* values;
    const Byte* spread;  // Null until it is asked for.
    Byte* buffer;        // For a value at each position. Those of the rows lie behind them.
    Varies varies;
    bool is_fixed;  // Whether it is the same in every tile, as the weights of a norm are.
    // Whichever the instruction needs.
    PrimitiveLoop loop;
    const Folder* folder;
    Converter convert;
  };
  // Where an operand's part of the tile starts. That of a coordinate is only a number.
  struct Cursor {
    Byte* data() const { return std::bit_cast<Byte*>(at); }

    intptr_t at;
    int64_t row_step;
    int64_t column_step;
  };

  void Prepare(size_t i);
  Varies Variation(const Instruction& instruction) const;
  bool IsFixed(const Instruction& instruction) const;
  void AssignBuffers();
  void Measure();
  bool IsDense(const Cursor& cursor, int64_t width) const;
  int64_t CountOf(const State& state) const;
  const Byte* Argument(size_t source, const State& state);
  Block From(const Cursor& cursor, const State& state, Byte* to, int64_t width) const;
  // These write to `to`, unless the values already lie in order. They give where the values are.
  const Byte* Load(const Cursor& cursor, const State& state, Byte* to, int64_t width) const;
  const Byte* Fetch(const Instruction& instruction, const State& state, Byte* to);
  void Count(const Cursor& cursor, const State& state, Byte* to) const;
  void Locate(const Instruction& instruction, const State& state, Byte* to);
  void Fold(const Instruction& instruction, const State& state, Byte* to);
  void Store(const Instruction& instruction);

  const Program& program_;
  const size_t count_;
  const Tiling tiling_;
  const bool streams_;
  size_t stored_in_place_ = Instruction::kNone;  // The instruction that may write straight to its output.
  size_t its_operand_ = 0;
  FixedVector<uint8_t, Program::kMostInstructions> due_;  // After the first tile, those that are not fixed.
  bool is_first_ = true;
  Grid size_;
  int64_t spread_bytes_;
  std::array<int64_t, kMaxAxes> index_;
  std::array<Cursor, Program::kMostInstructions> cursors_;
  std::array<State, Program::kMostInstructions> states_;
  Room more_buffers_;
  alignas(kCacheLine) std::array<Byte, 48 * kKiB> buffers_;
};

}  // namespace foothill::cpu
