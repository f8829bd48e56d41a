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

ProgramBuilder::ProgramBuilder(const Buffers* buffers, const Shape& shape, Program& program)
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
  const uint8_t position = node.is<node::Input>() ? AddWithOperand(Op::kLoad, node.view)
                           : buffers_ != nullptr && buffers_->IsWritten(node)
                               ? AddWithOperand(Op::kLoad, buffers_->MemoryOf(node))
                               : Compute(node);
  return known_.emplace_back(&node, position).position;
}

uint8_t ProgramBuilder::Compute(const Node& node) {
  if (node.is<node::Iota>()) return AddIota(node.view);
  if (node.is<node::Gather>()) {
    const auto indices = std::span(node.inputs).subspan(1);
    const uint8_t table = AddTable(buffers_->MemoryOf(*node.inputs[0]), indices.size());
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
  View& operand = program_.operands.emplace_back(view);
  if (indexed > 0) std::rotate(operand.axes.begin(), operand.axes.begin() + indexed, operand.axes.end());
  while (operand.rank() < loops.size() + indexed) operand.InsertAxis(0);
  assert(operand.rank() == loops.size() + indexed);
  Axis* axis = operand.axes.begin();
  for (const int64_t count : loops) {
    *axis = {count, axis->extent > 1 ? axis->stride : 0};
    ++axis;
  }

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
  if (!instruction.has_operand()) {
    for (const Instruction& earlier : program_.code) {
      if (AreEqual(earlier, instruction)) return static_cast<uint8_t>(&earlier - program_.code.data());
    }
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
  const Instruction* scattered = table == kNone ? nullptr : &program.code[table];
  for (const Instruction& write : program.code) {
    if (write.op != Op::kStore && &write != scattered) continue;
    const View& written = program.operands[write.operand];
    for (const Instruction& read : program.code) {
      if ((read.op != Op::kLoad && read.op != Op::kTable) || &read == &write) continue;
      const View& from = program.operands[read.operand];
      if (from.origin.slot != written.origin.slot) continue;
      const bool is_replaced =
          read.op == Op::kLoad && &write != scattered && graph::NameSameElements(from, written);
      if (!is_replaced && MayOverlap(from, written)) return true;
    }
  }
  return false;
}

}  // namespace foothill::compiler
