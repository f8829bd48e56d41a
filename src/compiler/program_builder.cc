#include "compiler/program_builder.h"

#include <algorithm>
#include <bit>

#include "core/error.h"
#include "core/region.h"
#include "graph/strides.h"
#include "plan/primitives.h"

namespace foothill::compiler {
namespace {

constexpr uint8_t kNone = Instruction::kNone;

bool AreEqual(const Instruction& a, const Instruction& b) {
  return a.op == b.op && a.dtype == b.dtype && a.which == b.which && a.operand == b.operand &&
         a.sources == b.sources && a.constant == b.constant;
}

}  // namespace

ProgramBuilder::ProgramBuilder(const Buffers& buffers, const Shape& shape, Program& program)
    : buffers_(buffers), program_(program) {
  constexpr size_t kUsualInstructions = 8;
  constexpr size_t kUsualOperands = 3;
  program.loops = shape;
  program.code.reserve(kUsualInstructions);
  program.operands.reserve(kUsualOperands);
}

uint8_t ProgramBuilder::Add(const Node& node) {
  for (const Known& known : known_) {
    if (known.node == &node) return known.position;
  }
  const uint8_t position =
      buffers_.IsWritten(node) ? AddWithOperand(Op::kLoad, buffers_.MemoryOf(node)) : Compute(node);
  return known_.emplace_back(&node, position).position;
}

uint8_t ProgramBuilder::Compute(const Node& node) {
  if (node.is<node::Iota>()) return AddIota(node.view);
  if (node.is<node::Gather>()) {
    const auto indices = std::span(node.inputs).subspan(1);
    const uint8_t table = AddTable(buffers_.MemoryOf(*node.inputs[0]), indices.size());
    return Append({Op::kFetch, node.dtype(), 0, 0, {table, AddOffset(table, indices), kNone}});
  }
  Instruction instruction{Op::kConvert, node.dtype()};
  if (const auto* primitive = node.as<node::Primitive>()) {
    instruction = {Op::kPrimitive, node.dtype(), primitive->index};
  } else if (const auto* reduce = node.as<node::Reduce>()) {
    instruction = {Op::kReduce, node.dtype(), static_cast<uint8_t>(reduce->combiner)};
  } else if (const auto* constant = node.as<node::Constant>()) {
    instruction = {.op = Op::kConstant, .dtype = node.dtype(), .constant = constant->bytes};
  }
  for (size_t i = 0; i < node.inputs.size(); ++i) instruction.sources[i] = Add(*node.inputs[i]);
  return Append(instruction);
}

// A coordinate starts at 0.
uint8_t ProgramBuilder::AddIota(const View& iota) {
  const uint8_t counted = AddWithOperand(Op::kCoordinate, {{}, iota.dtype, iota.axes});
  if (iota.origin.offset == 0) return counted;
  const uint8_t start =
      Append({.op = Op::kConstant,
              .dtype = iota.dtype,
              .constant = std::bit_cast<ElementBytes>(std::array<int64_t, 2>{iota.origin.offset})});
  return Append(
      {Op::kPrimitive, iota.dtype, primitives::IndexOf<primitives::Add>(), 0, {counted, start, kNone}});
}

uint8_t ProgramBuilder::AddTable(const View& table, size_t indexed) {
  return AddWithOperand(Op::kTable, table, indexed);
}

uint8_t ProgramBuilder::AddOffset(uint8_t table, std::span<const Node* const> indices) {
  uint8_t offset = kNone;
  for (size_t axis = 0; axis < indices.size(); ++axis)
    offset = Append(
        {Op::kLocate, DType::kI64, static_cast<uint8_t>(axis), 0, {table, Add(*indices[axis]), offset}});
  return offset;
}

void ProgramBuilder::AddStore(const View& to, uint8_t value) {
  program_.code[AddWithOperand(Op::kStore, to)].sources[0] = value;
}

// The operand has an axis for each loop, and then the indexed ones.
uint8_t ProgramBuilder::AddWithOperand(Op op, const View& view, size_t indexed) {
  const Shape& loops = program_.loops;
  View& operand = program_.operands.emplace_back(View{view.origin, view.dtype, {}});
  const size_t missing = loops.size() - (view.rank() - indexed);
  for (size_t a = 0; a < loops.size(); ++a) {
    const Axis* axis = a >= missing ? &view.axes[a - missing + indexed] : nullptr;
    operand.axes.push_back({loops[a], axis != nullptr && axis->extent > 1 ? axis->stride : 0});
  }
  for (size_t a = 0; a < indexed; ++a) operand.axes.push_back(view.axes[a]);

  // A formula that names a tensor twice reads it once.
  for (size_t i = 0; op == Op::kLoad && i < program_.code.size(); ++i) {
    const Instruction& earlier = program_.code[i];
    if (earlier.op != op || !graph::NameSameElements(program_.operands[earlier.operand], operand)) continue;
    program_.operands.pop_back();
    return static_cast<uint8_t>(i);
  }
  return Append({op, view.dtype, 0, static_cast<uint8_t>(program_.operands.size() - 1)});
}

uint8_t ProgramBuilder::Append(const Instruction& instruction) {
  for (size_t i = 0; !instruction.has_operand() && i < program_.code.size(); ++i) {
    if (AreEqual(program_.code[i], instruction)) return static_cast<uint8_t>(i);
  }
  FH_CHECK(program_.code.size() < Program::kMostInstructions, ACLNN_ERR_INNER, "a program is too long");
  program_.code.push_back(instruction);
  return static_cast<uint8_t>(program_.code.size() - 1);
}

bool MayOverlap(const View& a, const View& b) {
  return a.origin.slot == b.origin.slot && !a.empty() && !b.empty() &&
         FindOverlap(RegionOf(a), RegionOf(b)) != Overlap::kNo;
}

bool ReadsWhatItWrites(const Program& program, uint8_t table) {
  for (size_t w = 0; w < program.code.size(); ++w) {
    if (program.code[w].op != Op::kStore && w != table) continue;
    const View& written = program.operands[program.code[w].operand];
    for (size_t r = 0; r < program.code.size(); ++r) {
      const Instruction& read = program.code[r];
      if (r == w || (read.op != Op::kLoad && read.op != Op::kTable)) continue;
      const View& from = program.operands[read.operand];
      if (from.origin.slot != written.origin.slot) continue;
      const bool is_replaced = read.op == Op::kLoad && w != table && graph::NameSameElements(from, written);
      if (!is_replaced && MayOverlap(from, written)) return true;
    }
  }
  return false;
}

}  // namespace foothill::compiler
