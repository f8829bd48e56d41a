// Writes nodes down as the instructions of one program. What is in memory is loaded, and the rest is
// computed.
#pragma once

#include "compiler/buffers.h"

namespace foothill::compiler {

class ProgramBuilder {
 public:
  // Every node must broadcast to this shape, which gives the loops. Without buffers, only inputs are in
  // memory.
  ProgramBuilder(const Buffers* buffers, const Shape& shape, Program& program);

  // These three give the position of an instruction.
  uint8_t Add(const Node& node);
  // The first so many axes are indexed.
  uint8_t AddTable(const View& table, size_t indexed);
  uint8_t AddOffset(uint8_t table, std::span<const Node* const> indices);
  // After all else.
  void AddStore(const View& to, uint8_t value);

 private:
  uint8_t Compute(const Node& node);
  uint8_t AddIota(const View& iota);
  uint8_t AddWithOperand(Op op, const View& view, size_t indexed = 0);
  uint8_t Append(const Instruction& instruction);

  const Buffers* buffers_;
  Program& program_;
  struct Known {
    const Node* node;
    uint8_t position;
  };
  SmallVector<Known, 16> known_;
};

// Whether the program reads bytes that it writes, other than each element just before it is replaced. A
// Scatter writes its `table`.
bool ReadsWhatItWrites(const Program& program, uint8_t table = Instruction::kNone);

bool MayOverlap(const View& a, const View& b);

}  // namespace foothill::compiler
