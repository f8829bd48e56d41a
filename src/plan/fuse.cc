#include "plan/fuse.h"

#include "plan/footprint.h"

namespace foothill {
namespace {

constexpr uint8_t kNone = Instruction::kNone;

// A store of a plain load would read it only after the stores before it.
bool IsElementwise(const Program& program) {
  return !program.Has(Op::kTable) && !program.Has(Op::kReduce) &&
         std::ranges::none_of(program.code, [&](const Instruction& instruction) {
           return instruction.op == Op::kStore && program.code[instruction.sources[0]].op == Op::kLoad;
         });
}

// Splits a single loop into the other's.
void TakeLoops(Program& program, const Shape& loops) {
  if (program.loops.size() > 1 || program.size() != Size(loops)) return;
  program.loops = loops;
  for (View& view : program.operands) view = view.Unflatten(loops);
}

class MapFuser {
 public:
  MapFuser(const Program& first, const Program& second, Addresses addresses)
      : first_(first), second_(second), addresses_(addresses) {}

  // Whether each position touches only its own part of what is written.
  bool CanFuse() const {
    for (const Instruction& a : first_.code) {
      for (const Instruction& b : second_.code) {
        if (IsAccess(a) && IsAccess(b) && (a.op == Op::kStore || b.op == Op::kStore) && !AreSame(a, b) &&
            FindOverlap(RegionOf(first_, a), RegionOf(second_, b)) != Overlap::kNo)
          return false;
      }
    }
    return true;
  }

  Program Run() && {
    fused_.loops = first_.loops;
    for (const Instruction& a : first_.code) {
      if (a.op != Op::kStore) Append(first_, a);
    }
    std::vector<uint8_t> positions;  // Of the second's instructions.
    const auto moved = [&](Instruction instruction) {
      for (uint8_t& source : instruction.sources) source = source == kNone ? kNone : positions[source];
      return instruction;
    };
    for (const Instruction& b : second_.code) {
      if (b.op == Op::kStore) break;
      const auto store = std::ranges::find_if(first_.code, [&](const Instruction& a) {
        return a.op == Op::kStore && b.op == Op::kLoad && AreSame(a, b);
      });
      positions.push_back(store != first_.code.end() ? store->sources[0] : Append(second_, moved(b)));
    }
    for (const Instruction& a : first_.code) {
      const auto replaces = [&](const Instruction& b) { return b.op == Op::kStore && AreSame(a, b); };
      if (a.op == Op::kStore && std::ranges::none_of(second_.code, replaces)) Append(first_, a);
    }
    for (const Instruction& b : second_.code) {
      if (b.op == Op::kStore) Append(second_, moved(b));
    }
    return std::move(fused_);
  }

 private:
  static bool IsAccess(const Instruction& instruction) {
    return instruction.op == Op::kLoad || instruction.op == Op::kStore;
  }

  Region RegionOf(const Program& program, const Instruction& access) const {
    View view = program.operands[access.operand];
    return Access::Of(Operand::Of(view, Operand::Use::kRead)).Located(addresses_);
  }
  bool AreSame(const Instruction& a, const Instruction& b) const {
    return a.dtype == b.dtype && RegionOf(first_, a) == RegionOf(second_, b);
  }

  uint8_t Append(const Program& from, Instruction instruction) {
    if (instruction.has_operand()) {
      fused_.operands.push_back(from.operands[instruction.operand]);
      instruction.operand = static_cast<uint8_t>(fused_.operands.size() - 1);
    }
    fused_.code.push_back(instruction);
    return static_cast<uint8_t>(fused_.code.size() - 1);
  }

  const Program& first_;
  const Program& second_;
  Addresses addresses_;
  Program fused_;
};

}  // namespace

std::optional<Map> Fuse(Map first, Map second, Addresses addresses) {
  constexpr size_t kMostInstructions = 48;  // The buffers of a longer program would leave the nearest cache.
  Program& a = first.program;
  Program& b = second.program;
  if (a.code.size() + b.code.size() > kMostInstructions || !IsElementwise(a) || !IsElementwise(b))
    return std::nullopt;
  TakeLoops(a, b.loops);
  TakeLoops(b, a.loops);
  MapFuser fuser(a, b, addresses);
  if (a.loops != b.loops || !fuser.CanFuse()) return std::nullopt;
  return Map{std::move(fuser).Run()};
}

}  // namespace foothill
