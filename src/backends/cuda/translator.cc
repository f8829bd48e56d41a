#include "backends/cuda/translator.h"

#include <cstring>

#include "core/integers.h"
#include "core/region.h"

namespace foothill::cuda {
namespace {

constexpr uint8_t kNoSource = Instruction::kNone;

uint8_t ComputeTypeOf(DType dtype) {
  return static_cast<uint8_t>(std::ranges::find(primitives::kComputeDTypes, dtype) -
                              primitives::kComputeDTypes.begin());
}

}  // namespace

Translator::Translator(const Program& program, size_t first_column, Launcher& launcher)
    : program_(program), first_column_(first_column), launcher_(launcher) {
  const Ints loops = program.loops;
  kernel_.rows = Size(loops.first(first_column));
  kernel_.columns = Size(loops.subspan(first_column));
  kernel_.guard = {};
  kernel_.saved = nullptr;
  kernel_.saved_parts = 0;
  values_.fill(kNoValue);
  site_of_.fill(Code::kNone);
  for (size_t i = 0; i < program.code.size(); ++i) {
    const Instruction& instruction = program.code[i];
    bool& is_single = is_single_[i] = true;
    // A table's own axes do not move the offsets in it.
    for (size_t s = instruction.op == Op::kLocate ? 1 : 0; s < 3 && instruction.op != Op::kReduce; ++s)
      is_single &= instruction.sources[s] == kNoSource || is_single_[instruction.sources[s]];
    for (size_t loop = first_column; instruction.has_operand() && loop < loops.size(); ++loop)
      is_single &= loops[loop] == 1 || program.operands[instruction.operand].axes[loop].stride == 0;
    if (Width(instruction.dtype) == 8 && (!is_single || instruction.op == Op::kReduce))
      lanes_ = Interpreter::kGroup;
  }
}

template <class T, size_t kSize>
uint8_t Translator::Append(std::array<T, kSize>& table, size_t& size, const T& item) {
  fits_ &= size < kSize;
  if (size < kSize) table[size++] = item;
  return static_cast<uint8_t>(size - 1);
}

Translator::Value Translator::Add(Code code, std::array<Value, 3> sources) {
  const auto line = static_cast<Value>(lines_.size());
  for (size_t s = 0; s < sources.size(); ++s) {
    const Value source = sources[s];
    if (source == kNoValue) continue;
    // The kernel reads a third source late, which spares it registers.
    if (source == last_result_ && (s < 2 || source == sources[0])) {
      code.sources[s] = Code::kLastResult;
    } else if (source < 0) {
      code.sources[s] = static_cast<uint8_t>(Code::kFirstConstant + ~source);
    } else {
      code.sources[s] = 0;
      lines_[source].last_use = line;
    }
  }
  lines_.emplace_back(Line{code, sources});
  last_result_ = code.op == Code::Op::kStore || code.op == Code::Op::kTake ? sources[0] : line;
  return line;
}

uint8_t Translator::AddConstant(uint64_t bits) {
  const auto known = std::span(kernel_.constants).first(constants_);
  const auto found = std::ranges::find(known, bits);
  return found != known.end() ? static_cast<uint8_t>(found - known.begin())
                              : Append(kernel_.constants, constants_, bits);
}

Translator::Value Translator::Constant(const Instruction& instruction) {
  const int64_t width = std::min<int64_t>(Width(instruction.dtype), sizeof(uint64_t));
  uint64_t bits = 0;
  std::memcpy(&bits, instruction.constant.data(), width);
  return ~Value{AddConstant(width == 8 ? bits : bits << 32 | bits)};
}

uint8_t Translator::AddSite(const Instruction& instruction) {
  uint8_t& known = site_of_[instruction.operand];
  if (known != Code::kNone) return known;
  const View& view = program_.operands[instruction.operand];
  std::array<Nest<int64_t>, 2> nests;
  auto& [rows, columns] = nests;
  for (size_t loop = program_.loops.size(); loop-- > 0;)
    (loop < first_column_ ? rows : columns).Add(program_.loops[loop], view.axes[loop].stride);
  Site site{.row_step = rows.step,
            .column_step = columns.step,
            .first_jump = static_cast<uint8_t>(jumps_),
            .row_jumps = static_cast<uint8_t>(rows.depth),
            .column_jumps = static_cast<uint8_t>(columns.depth),
            .width = static_cast<uint8_t>(view.width()),
            .has_groups = columns.step == view.width() &&
                          (columns.depth == 0 || columns.jumps[0].period.value % Interpreter::kGroup == 0),
            .has_columns = columns.step != 0 || columns.depth > 0};
  for (const Nest<int64_t>& nest : nests) {
    for (int i = 0; i < nest.depth; ++i) Append(kernel_.jumps, jumps_, nest.jumps[i]);
  }
  if (instruction.op != Op::kCoordinate && !view.empty()) {
    site.data = launcher_[view.origin];
    fits_ &= reinterpret_cast<intptr_t>(site.data) % view.width() == 0;
    if (instruction.op == Op::kLoad) site.end = site.data + (Bounds(RegionOf(view)).end - view.origin.offset);
  }
  return known = Append(kernel_.sites, sites_, site);
}

Translator::Value Translator::Evaluate(size_t instruction) {  // NOLINT(misc-no-recursion)
  Value& value = values_[instruction];
  if (value != kNoValue) return value;
  const Instruction& given = program_.code[instruction];
  fits_ &= Info(given.dtype).kind != Kind::kComplex;
  const bool has_table = given.op == Op::kLocate || given.op == Op::kFetch;
  std::array<Value, 3> sources = {kNoValue, kNoValue, kNoValue};
  for (size_t s = has_table ? 1 : 0, count = 0; s < 3 && given.sources[s] != kNoSource; ++s)
    sources[count++] = Evaluate(given.sources[s]);
  const auto add = [&](Code::Op op, size_t which, uint8_t operand) {
    return value = Add({op, static_cast<uint8_t>(which), operand, is_single_[instruction]}, sources);
  };
  if (given.op == Op::kConstant) return value = Constant(given);
  if (given.has_operand())
    return add(given.op == Op::kLoad ? Code::Op::kLoad : Code::Op::kCoordinate, 0, AddSite(given));

  const Instruction& first = program_.code[given.sources[0]];
  if (given.op == Op::kConvert) return value = Convert(sources[0], first.dtype, given.dtype);
  if (given.op == Op::kFetch)
    return add(is_single_[given.sources[1]] ? Code::Op::kLoadRow : Code::Op::kLoad, 0, AddSite(first));
  if (given.op == Op::kLocate) {
    const Axis axis = program_.operands[first.operand].axes[program_.loops.size() + given.which];
    if (sources[1] == kNoValue) sources[1] = ~Value{AddConstant(0)};
    kernel_.guard = launcher_.Checking();
    const uint8_t extent = Append(kernel_.constants, constants_, static_cast<uint64_t>(axis.extent));
    Append(kernel_.constants, constants_, static_cast<uint64_t>(axis.stride));
    return add(Code::Op::kLocate, 0, extent);
  }
  const DType computed = given.sources[1] == kNoSource ? first.dtype : program_.code[given.sources[1]].dtype;
  const auto& variants = kVariants.first;
  return add(Code::Op::kPrimitive,
             std::ranges::find(variants, Variant{given.which, ComputeTypeOf(computed)}) - variants.begin(),
             0);
}

Translator::Value Translator::Convert(Value value, DType from, DType to) {
  if (from == to) return value;
  fits_ &= Info(to).kind != Kind::kComplex;
  const Conversion pair{from, to};
  const auto which =
      static_cast<uint8_t>(std::ranges::find(kUsualConversions, pair) - kUsualConversions.begin());
  return Add({Code::Op::kConvert, which, AddConstant(std::bit_cast<uint16_t>(pair))},
             {value, kNoValue, kNoValue});
}

void Translator::Store(const Instruction& store, Value value) {
  Add({Code::Op::kStore, 0, AddSite(store)}, {value, kNoValue, kNoValue});
}

Translator::Value Translator::Accumulate(Code::Op op, AccumulatorKind kind, DType dtype, Value value) {
  fits_ &= ComputeTypeOf(dtype) < kRealTypes;
  return Add({op, static_cast<uint8_t>(static_cast<size_t>(kind) * kRealTypes + ComputeTypeOf(dtype))},
             {value, kNoValue, kNoValue});
}

void Translator::ForEachTile(const std::function<void()>& add) {
  const auto outside = values_;
  const auto first = static_cast<Value>(lines_.size());
  last_result_ = kNoValue;
  add();
  const Value last = Add({Code::Op::kNextTile, 0, static_cast<uint8_t>(first)});
  // The next tile needs them again.
  for (Value line = 0; line < first; ++line) {
    if (lines_[line].last_use >= first) lines_[line].last_use = last;
  }
  values_ = outside;
}

// A slot is free again after the last line that reads it.
void Translator::AssignSlots() {
  SmallVector<int, 16> busy_until;
  size_t size = 0;
  for (Line& line : lines_) {
    for (size_t s = 0; s < line.sources.size(); ++s) {
      if (line.code.sources[s] < Code::kFirstConstant)
        line.code.sources[s] = lines_[line.sources[s]].code.slot;
    }
    if (line.last_use != 0) {
      const auto now = static_cast<int>(&line - lines_.begin());
      line.code.slot = static_cast<uint8_t>(
          std::ranges::find_if(busy_until, [now](int until) { return until <= now; }) - busy_until.begin());
      (line.code.slot < busy_until.size() ? busy_until[line.code.slot] : busy_until.emplace_back()) =
          line.last_use;
    }
    Append(kernel_.codes, size, line.code);
  }
  kernel_.size = static_cast<int>(size);
  kernel_.slots = static_cast<int>(busy_until.size());
}

Interpreter* Translator::Finish(const Partition& partition) {
  Interpreter& kernel = kernel_;
  AssignSlots();
  const int most_threads =
      kMostSharedBytes / (std::max(kernel.slots, 1) * static_cast<int>(sizeof(Lanes))) / kWarp * kWarp;
  if (partition.is_one_column) kernel.columns = 1;
  kernel.tile_columns = partition.team * partition.lanes;
  const int64_t tiles = CeilDiv(CeilDiv(kernel.columns, partition.parts), kernel.tile_columns);
  if (!fits_ || partition.team > most_threads || most_threads < kWarp || tiles > INT32_MAX) return nullptr;
  kernel.tiles = static_cast<int>(tiles);
  kernel.parts = CeilDiv(kernel.columns, tiles * kernel.tile_columns);
  kernel.group_distance = partition.team * Interpreter::kGroup;
  kernel.team = Divisor<int>::By(partition.team);
  kernel.inner_count = Divisor<int64_t>::By(partition.team == 1 ? kernel.rows : kernel.parts);
  const int64_t teams = CheckedMul(kernel.rows, kernel.parts, "the number of positions");
  const int64_t wanted = RoundUp(std::min<int64_t>(teams, kThreads) * partition.team, kWarp);
  kernel.teams =
      std::max(static_cast<int>(std::min<int64_t>({wanted, kThreads, most_threads})) / partition.team, 1);
  kernel.threads = kernel.teams * partition.team;
  kernel.count = CeilDiv(teams, kernel.teams);

  // A team that has several tiles reads its next one soon. Otherwise those will be read that a full card gets
  // to next.
  constexpr int64_t kThreadsAtOnce = 1 << 17;
  const int64_t columns_ahead = kernel.tiles > 1 ? 2 * kernel.tile_columns : kThreadsAtOnce * partition.lanes;
  for (Site& site : std::span(kernel.sites).first(sites_)) {
    const bool is_dense = site.row_jumps + site.column_jumps == 0 && (kernel.rows == 1 || site.row_step != 0);
    site.ahead = static_cast<int32_t>(columns_ahead * site.width);
    if (!is_dense) site.end = nullptr;
  }
  return &kernel;
}

}  // namespace foothill::cuda
