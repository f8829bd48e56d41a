#include "cpu/block.h"
#include "cpu/groups.h"
#include "cpu/steps.h"
#include "plan/combiners.h"

namespace foothill::cpu {
namespace {

using AddCells = void (*)(const Block& block, const Byte* offsets, int64_t offset_step);

// One cell after another, since several may meet.
template <class T>
void AddCellsOf(const Block& block, const Byte* offsets, int64_t offset_step) {
  const auto [from, to, rows, columns] = block;
  for (int64_t r = 0, i = 0; r < rows.count; ++r) {
    for (int64_t c = 0; c < columns.count; ++c, ++i) {
      Byte* cell = to + r * rows.to_step + c * columns.to_step + ElementAt<int64_t>(offsets, i * offset_step);
      SetElement(cell, 0, AddElements(ElementAt<T>(cell, 0), ElementAt<T>(from, i)));
    }
  }
}

// For a dense row of floats, with the vector kernels.
class RowAdder {
 public:
  explicit RowAdder(DType dtype)
      : widens_(Width(dtype) < 4),
        widen_(dtype, DType::kF32),
        narrow_(DType::kF32, dtype),
        add_(FindPrimitive(primitives::IndexOf<primitives::Add>(), primitives::Widened(dtype),
                           Single::kNeither)) {}

  void operator()(const Byte* values, Byte* row, int64_t count) const {
    if (!widens_) return add_(row, values, nullptr, row, count);
    alignas(kCacheLine) std::array<std::array<Byte, Tiling::kElements * sizeof(float)>, 2> wide;
    widen_(row, wide[0].data(), count);
    widen_(values, wide[1].data(), count);
    add_(wide[0].data(), wide[1].data(), nullptr, wide[0].data(), count);
    narrow_(wide[0].data(), row, count);
  }

 private:
  bool widens_;
  Converter widen_;
  Converter narrow_;
  PrimitiveLoop add_;
};

}  // namespace

const char* RunStep(const Scatter& scatter, Addresses addresses, Stores /*stores*/) {
  const Program& program = scatter.program;
  const size_t table = program.code[scatter.table].operand;
  const DType dtype = program.operands[table].dtype;
  const int64_t width = Width(dtype);
  // Only groups can go to different threads, so a long row is cut into a few.
  const int64_t row = program.loops[program.loops.size() - scatter.inner_loops - 1];
  const bool has_inner = program.loops.back() > 1;
  const Groups groups(program, scatter.inner_loops, row < 4,
                      has_inner && row >= 4
                          ? std::clamp<int64_t>(RoundUp(row / 2, 256), 256, Tiling::kElements)
                          : Tiling::kElements);
  const AddCells add_cells = WithElementType(dtype, []<class T>(T) -> AddCells { return AddCellsOf<T>; });
  const RowAdder add_row(dtype);

  ParallelFor(groups.count, program.Cost(), [&](Span some) {
    Evaluator evaluator(program, program.code.size(), addresses, groups.tiling,
                        some.begin * groups.tiles_each);
    for (int64_t left = some.size() * groups.tiles_each; left > 0; --left, evaluator.NextTile()) {
      evaluator.Evaluate();
      Block block = evaluator.To(table, evaluator.Spread(scatter.value), width);
      const bool has_condition = scatter.condition != Instruction::kNone;
      const bool is_row = evaluator.IsSingle(scatter.offset) && block.rows.count == 1 &&
                          block.columns.to_step == width && !has_condition;
      const Byte* offsets = evaluator.Values(scatter.offset);
      if (is_row && scatter.combiner == Combiner::kReplace) {
        CopyRows(block.from, block.to + ElementAt<int64_t>(offsets, 0), {1, 0, 0},
                 block.columns.count * width);
      } else if (is_row && Info(dtype).kind == Kind::kFloat) {
        add_row(block.from, block.to + ElementAt<int64_t>(offsets, 0), block.columns.count);
      } else if (scatter.combiner == Combiner::kSum) {
        add_cells(block, offsets, evaluator.IsSingle(scatter.offset) ? 0 : 1);
      } else {
        PutCells(block, evaluator.Spread(scatter.offset),
                 has_condition ? evaluator.Spread(scatter.condition) : nullptr, width);
      }
    }
  });
  return "scatter";
}

}  // namespace foothill::cpu
