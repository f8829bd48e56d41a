// Sort, and Scatter, which sorts its indices.
#include "backends/cuda/address_range.h"
#include "backends/cuda/steps.h"
#include "core/region.h"
#include "plan/build.h"

namespace foothill::cuda {
namespace {

// The bits that the numbers below `count` need.
int BitsBelow(int64_t count) { return std::bit_width(static_cast<uint64_t>(count - 1)); }

template <class Keys>
Order SortPositions(Launcher& launcher, int64_t count, const Keys& keys, int key_bits) {
  const int position_bits = BitsBelow(count);
  auto* both = launcher.Scratch<uint64_t>(2 * count);
  std::array words = {both, both + count};
  Order order{nullptr, (uint64_t{1} << position_bits) - 1};
  for (int done = 0; done < key_bits; done += 64 - position_bits) {
    launcher.Launch(MakeWords<Keys>{count, order, done, position_bits, words[0], keys});
    size_t bytes = 0;
    const auto sort = [&](void* scratch) {
      Require(Calls().Sort(scratch, &bytes, words, count, position_bits,
                           std::min(64, position_bits + key_bits - done), launcher.stream()),
              "sort");
    };
    sort(nullptr);
    sort(launcher.Scratch<Byte>(static_cast<int64_t>(bytes)));
    order.words = words[0];
  }
  return order;
}

Rows RowsOf(const View& view, const Launcher& launcher) {
  Rows rows{launcher[view.origin], view.axes.back().stride};
  rows.rows.Add(view, 0, view.rank() - 1);
  return rows;
}

// The loops along which the value of an instruction may change.
AxisSet LoopsOf(const Program& program, size_t instruction) {
  std::array<AxisSet, Program::kMostInstructions> loops{};
  for (size_t i = 0; i <= instruction; ++i) {
    const Instruction& each = program.code[i];
    for (size_t s = each.op == Op::kLocate ? 1 : 0; s < 3; ++s)
      loops[i] |= each.sources[s] != Instruction::kNone ? loops[each.sources[s]] : 0;
    for (size_t loop = 0; each.has_operand() && loop < program.loops.size(); ++loop)
      loops[i] |= AxisSet{program.operands[each.operand].axes[loop].stride != 0} << loop;
  }
  return loops[instruction];
}

// Works an instruction out along some of the loops, into dense memory.
View Evaluated(Launcher& launcher, const Program& program, uint8_t instruction, AxisSet loops) {
  Map map{program};
  Shape& shape = map.program.loops;
  for (size_t loop = 0; loop < shape.size(); ++loop) {
    if ((loops >> loop & 1) != 0) continue;
    shape[loop] = 1;
    for (View& operand : map.program.operands) operand.axes[loop] = {1, 0};
  }
  View result = launcher.Temporary(program.code[instruction].dtype, shape);
  for (Axis& axis : result.axes) axis.stride = axis.extent > 1 ? axis.stride : 0;
  map.program.code.resize(instruction + 1);
  map.program.code.push_back({Op::kStore,
                              result.dtype,
                              0,
                              static_cast<uint8_t>(program.operands.size()),
                              {instruction, Instruction::kNone, Instruction::kNone}});
  map.program.operands.push_back(result);
  map.program.Arrange(std::nullopt, program.operands.size());
  RunStep(map, launcher);
  return result;
}

}  // namespace

const char* RunStep(const Sort& sort, Launcher& launcher) {
  View from = sort.from();
  if (sort.values().size() < from.size()) {
    const Sort whole{
        {{from, launcher.Temporary(from.dtype, from.shape()), launcher.Temporary(DType::kI64, from.shape())},
         1},
        sort.descends};
    const char* kernel = RunStep(whole, launcher);
    RunSteps(launcher, [&](Plan& plan) {
      for (const size_t i : {1, 2})
        AddCopy(plan, whole.views[i].Slice(from.rank() - 1, 0, sort.values().axes.back().extent),
                sort.views[i]);
    });
    return kernel;
  }
  if (launcher[from.origin] == launcher[sort.values().origin] ||
      launcher[from.origin] == launcher[sort.indices().origin]) {
    from = launcher.Temporary(from.dtype, from.shape());
    RunSteps(launcher, [&](Plan& plan) { AddCopy(plan, sort.from(), from); });
  }
  const int64_t length = from.axes.back().extent;
  const int64_t count = from.size() / length;
  const int all_bits = from.width() == 8 ? 64 : 32;
  const int idle_bits = from.dtype == DType::kF16 ? Float16::kShift : from.dtype == DType::kBF16 ? 16 : 0;
  const SortedRows rows{from.dtype,
                        static_cast<int>(from.width()),
                        all_bits - idle_bits,
                        idle_bits,
                        sort.descends ? ~uint64_t{0} >> (64 - all_bits) : 0,
                        Divisor<int64_t>::By(length),
                        RowsOf(from, launcher),
                        RowsOf(sort.values(), launcher),
                        RowsOf(sort.indices(), launcher)};
  if (all_bits == 32 && length <= SortShortRows::kWords) {
    launcher.Launch(SortShortRows{CeilDiv(count, SortShortRows::kWords >> BitsBelow(length)), count,
                                  BitsBelow(length), rows});
    return "bitonic sort";
  }
  launcher.Launch(WriteSorted{
      from.size(), SortPositions(launcher, from.size(), rows, rows.key_bits + BitsBelow(count)), rows});
  return "radix sort";
}

const char* RunStep(const Scatter& scatter, Launcher& launcher) {
  if (scatter.combiner != Combiner::kSum && scatter.combiner != Combiner::kReplace)
    return RunOnCopies(scatter, launcher);
  const Program& program = scatter.program;
  const size_t rank = program.loops.size();
  const size_t first_inner = rank - scatter.inner_loops;
  const bool has_condition = scatter.condition != Instruction::kNone;
  const AxisSet sorted = ~AxisSet{0} << first_inner | LoopsOf(program, scatter.offset) |
                         (has_condition ? LoopsOf(program, scatter.condition) : 0);
  // The offsets must be those of the table as it lies, so no fallback may make a dense copy of it.
  Program locating = program;
  locating.code[scatter.table].op = Op::kCoordinate;
  locating.code[scatter.table].dtype = DType::kI64;
  const View offsets = Evaluated(launcher, locating, scatter.offset, sorted);
  const View& table = program.operands[program.code[scatter.table].operand];
  if (table.empty()) return "scatter";
  const Instruction& value = program.code[scatter.value];
  const View values = value.op == Op::kLoad
                          ? program.operands[value.operand]
                          : Evaluated(launcher, program, scatter.value, LoopsOf(program, scatter.value));

  const Span bounds = Bounds(RegionOf(table));
  CombineSorted kernel{.entries = offsets.size(),
                       .adds = scatter.combiner == Combiner::kSum,
                       .dtype = table.dtype,
                       .values = launcher[values.origin],
                       .table = launcher[{table.origin.slot, bounds.begin}]};
  Targets& targets = kernel.targets;
  targets.offsets = reinterpret_cast<const int64_t*>(launcher[offsets.origin]);
  targets.conditions =
      has_condition ? launcher[Evaluated(launcher, program, scatter.condition, sorted).origin] : nullptr;
  targets.lowest = bounds.begin - table.origin.offset;

  // Each target has the same low bits, and `nowhere` is the next such number past the table.
  uint64_t steps = uint64_t{1} << 62;
  Loops rest;
  for (size_t a = table.rank(); a-- > 0;) {
    const Loop loop{table.extent(a), a < rank ? values.axes[a].stride : 0, table.axes[a].stride};
    if (loop.count == 1) continue;
    if (a < rank && (sorted >> a & 1) == 0) {
      rest.insert(0, loop);
      continue;
    }
    steps |= loop.to_step;
    if (a < rank) targets.table.Add(loop.count, loop.to_step);
    if (a < rank) kernel.value_positions.Add(loop.count, loop.from_step);
  }
  targets.idle_bits = std::countr_zero(steps);
  targets.nowhere = RoundUp(bounds.size(), int64_t{1} << targets.idle_bits);
  if (Size(Ints(program.loops).subspan(first_inner)) > 1)
    kernel.order = SortPositions(launcher, kernel.entries, targets,
                                 BitsBelow((targets.nowhere >> targets.idle_bits) + 1));

  // Neighbours on both sides go in wide words.
  kernel.word = static_cast<int>(table.width());
  const bool has_vectors =
      !kernel.adds || table.dtype == DType::kF32 || table.dtype == DType::kF16 || table.dtype == DType::kBF16;
  if (has_vectors && !rest.empty() && rest.back().from_step == kernel.word &&
      rest.back().to_step == kernel.word && rest.back().count * kernel.word % kMaxWidth == 0) {
    rest.back() = {rest.back().count * kernel.word / kMaxWidth, kMaxWidth, kMaxWidth};
    kernel.word = kMaxWidth;
  }
  kernel.value_words.Add(rest, &Loop::from_step);
  kernel.table_words.Add(rest, &Loop::to_step);
  kernel.words_each = Divisor<int64_t>::By(Iterations(rest));
  kernel.count = kernel.entries * Iterations(rest);
  launcher.Launch(kernel);
  return "scatter";
}

}  // namespace foothill::cuda
