#include "backends/cpu/lone_primitive.h"

#include "backends/cpu/kernels/arithmetic.h"
#include "backends/cpu/tiles.h"

namespace foothill::cpu {
namespace {

struct Rows {
  Byte* At(int64_t row, int64_t column) const { return data + row * row_step + column * column_step; }

  Byte* data;
  int64_t row_step;
  int64_t column_step;
};

}  // namespace

bool RunLonePrimitive(const Program& program, Addresses addresses) {
  const Instruction* code = program.code.data();
  const Instruction& store = program.code.back();
  const DType dtype = store.dtype;
  const int64_t width = Width(dtype);
  const DType wide = width == 2 ? DType::kF32 : dtype;
  // The instruction behind a value, and behind its conversion if the type is a narrow one.
  const auto behind = [&](uint8_t value) -> const Instruction& {
    return code[width == 2 && code[value].op == Op::kConvert ? code[value].sources[0] : value];
  };
  const Instruction& apply = behind(store.sources[0]);
  if (program.loops.size() > 2 || Info(dtype).kind != Kind::kFloat || apply.op != Op::kPrimitive ||
      apply.dtype != wide || apply.sources[1] == Instruction::kNone ||
      apply.sources[2] != Instruction::kNone || (&store)[-1].op == Op::kStore)
    return false;

  const auto rows_of = [&](const Instruction& leaf) {
    if (!leaf.has_operand() || leaf.dtype != dtype) return Rows{};
    const View& view = program.operands[leaf.operand];
    return Rows{Resolve(addresses, view.origin), view.axes[0].stride, view.axes.back().stride};
  };
  const Instruction& second = behind(apply.sources[1]);
  const bool has_single = second.op == Op::kConstant && second.dtype == wide;
  const Rows a = rows_of(behind(apply.sources[0]));
  const Rows b = has_single ? Rows{const_cast<Byte*>(second.constant.data()), 0, 0} : rows_of(second);
  const Rows to = rows_of(store);
  const Grid whole{program.loops.size() == 2 ? program.loops[0] : 1, program.loops.back()};
  if (a.column_step != width || (b.column_step != width && !has_single) || to.column_step != width ||
      (whole.rows > 1 && whole.columns * width < 4 * kCacheLine))
    return false;
  const PrimitiveLoop loop =
      width == 2 ? FindHalfPrimitive(apply.which, dtype, has_single)
                 : FindPrimitive(apply.which, dtype, has_single ? Single::kSecond : Single::kNeither);
  if (loop == nullptr) return false;

  constexpr int64_t kPiece = 8192;
  const int64_t pieces = CeilDiv(whole.columns, kPiece);
  ParallelFor(whole.rows * pieces, Amount(whole.rows * whole.columns, 2 * width), [&](Span some) {
    for (int64_t piece = some.begin; piece < some.end; ++piece) {
      const int64_t row = piece / pieces;
      const int64_t column = piece % pieces * kPiece;
      loop(a.At(row, column), b.At(row, column), nullptr, to.At(row, column),
           std::min(kPiece, whole.columns - column));
    }
  });
  return true;
}

}  // namespace foothill::cpu
