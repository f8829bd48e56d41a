#include "backends/cpu/evaluator.h"

#include "backends/cpu/block.h"
#include "plan/bad_data.h"

namespace foothill::cpu {
namespace {

constexpr uint8_t kNone = Instruction::kNone;

}  // namespace

Tiling Tiling::Of(const Program& program, size_t column_loop, size_t row_loop, int64_t most_columns) {
  const int64_t columns = program.loops[column_loop];
  // Equal parts, so that the last is not a sliver.
  if (columns > most_columns)
    return {column_loop, kNoLoop, {1, RoundUp(CeilDiv(columns, CeilDiv(columns, most_columns)), kShortRow)}};
  if (columns >= 2 * kShortRow || row_loop >= program.loops.size())
    return {column_loop, kNoLoop, {1, columns}};
  return {column_loop, row_loop, {std::min(kElements / columns, program.loops[row_loop]), columns}};
}

size_t Tiling::LongestLoop(const Program& program, size_t first, size_t end) {
  size_t longest = first;
  for (size_t loop = first; loop < end; ++loop) {
    if (program.loops[loop] >= program.loops[longest]) longest = loop;
  }
  return longest;
}

int64_t Tiling::Count(const Program& program, size_t first) const {
  int64_t count = 1;
  for (size_t loop = first; loop < program.loops.size(); ++loop)
    count *= CeilDiv(program.loops[loop], TurnsPerTile(loop));
  return count;
}

Evaluator::Evaluator(const Program& program, size_t count, Addresses addresses, const Tiling& tiling,
                     int64_t tile, bool streams)
    : program_(program), count_(count), tiling_(tiling), streams_(streams) {
  for (size_t loop = program.loops.size(); loop-- > 0;) {
    const int64_t tiles = tile == 0 ? 1 : CeilDiv(program.loops[loop], tiling.TurnsPerTile(loop));
    index_[loop] = tile % tiles * tiling.TurnsPerTile(loop);
    tile /= tiles;
  }
  for (size_t i = 0; i < program.code.size(); ++i) {
    const Instruction& instruction = program.code[i];
    if (instruction.has_operand()) {
      const View& view = program.operands[instruction.operand];
      intptr_t at = instruction.op == Op::kCoordinate
                        ? 0
                        : reinterpret_cast<intptr_t>(addresses[view.origin.slot]) + view.origin.offset;
      for (size_t loop = 0; loop < program.loops.size(); ++loop) at += index_[loop] * view.axes[loop].stride;
      cursors_[instruction.operand] = {at, tiling.size.rows > 1 ? view.axes[tiling.row_loop].stride : 0,
                                       view.axes[tiling.column_loop].stride};
    }
    if (i < count) Prepare(i);
  }
  AssignBuffers();
  Measure();
}

Evaluator::~Evaluator() {
  if (streams_) hwy::FlushStream();
}

void Evaluator::Prepare(size_t i) {
  const Instruction& instruction = program_.code[i];
  const auto [a, b, c] = instruction.sources;
  State& state = states_[i];
  state.varies = Variation(instruction);
  state.is_fixed = IsFixed(instruction);
  due_.push_back(static_cast<uint8_t>(i));
  if (instruction.op == Op::kConvert) state.convert = Converter(program_.code[a].dtype, instruction.dtype);
  if (instruction.op == Op::kFold)
    state.folder = &FindFolder(static_cast<Combiner>(instruction.which), instruction.dtype, false);
  if (instruction.op == Op::kPrimitive) {
    const bool is_mixed = b != kNone && c == kNone && IsSingle(a) != IsSingle(b);
    state.loop = FindPrimitive(instruction.which, program_.code[b == kNone ? a : b].dtype,
                               !is_mixed     ? Single::kNeither
                               : IsSingle(a) ? Single::kFirst
                                             : Single::kSecond);
  }
  // Every input has been read by the time of the last instruction before the stores. A conversion may read
  // twice.
  if (instruction.op == Op::kStore && !streams_ && states_[a].varies == Varies::kByElement &&
      !states_[a].is_fixed && program_.code[a + 1].op == Op::kStore) {
    const Instruction& last = program_.code[a];
    if (last.op == Op::kPrimitive ||
        (last.op == Op::kConvert && program_.code[last.sources[0]].op != Op::kLoad))
      std::tie(stored_in_place_, its_operand_) = std::pair(a, instruction.operand);
  }
}

Evaluator::Varies Evaluator::Variation(const Instruction& instruction) const {
  if (instruction.has_operand()) {
    const Cursor& cursor = cursors_[instruction.operand];
    return cursor.column_step != 0 ? Varies::kByElement
           : cursor.row_step != 0  ? Varies::kByRow
                                   : Varies::kNever;
  }
  if (instruction.op == Op::kFold) return tiling_.size.rows > 1 ? Varies::kByRow : Varies::kNever;
  Varies most = Varies::kNever;
  // An offset does not depend on where its table lies.
  for (const uint8_t source : std::span(instruction.sources).subspan(instruction.op == Op::kLocate ? 1 : 0)) {
    if (source != kNone) most = std::max(most, states_[source].varies);
  }
  return most;
}

bool Evaluator::IsFixed(const Instruction& instruction) const {
  if (instruction.op == Op::kConstant) return true;
  const bool tiles_are_rows =
      tiling_.size.rows == 1 && tiling_.size.columns == program_.loops[tiling_.column_loop];
  if (!tiles_are_rows || instruction.op == Op::kStore) return false;
  for (size_t loop = 0; instruction.has_operand() && loop < program_.loops.size(); ++loop) {
    if (loop != tiling_.column_loop && program_.operands[instruction.operand].axes[loop].stride != 0)
      return false;
  }
  return std::ranges::all_of(instruction.sources,
                             [this](uint8_t source) { return source == kNone || states_[source].is_fixed; });
}

// A buffer is free again after the last instruction that reads it. Values that none reads are the driver's.
void Evaluator::AssignBuffers() {
  std::array<uint8_t, Program::kMostInstructions> last_reader;
  std::array<uint8_t, Program::kMostInstructions> buffer_of;
  FixedVector<uint8_t, Program::kMostInstructions> unused;
  int64_t width = 1;
  for (size_t i = 0; i < count_; ++i) {
    last_reader[i] = kNone;
    width = std::max(width, Width(program_.code[i].dtype));
    for (const uint8_t source : program_.code[i].sources) {
      if (source != kNone) last_reader[source] = static_cast<uint8_t>(i);
    }
  }
  // A program with no store is a Scatter's, whose driver may want any value.
  const bool keeps_all = program_.code.back().op != Op::kStore;
  uint8_t buffers = 0;
  for (size_t i = 0; i < count_; ++i) {
    const bool is_new = unused.empty() || states_[i].is_fixed;
    buffer_of[i] = is_new ? buffers++ : unused.back();
    if (!is_new) unused.pop_back();
    for (const uint8_t source : program_.code[i].sources) {
      if (source == kNone || keeps_all || states_[source].is_fixed || last_reader[source] != i) continue;
      unused.push_back(buffer_of[source]);
      last_reader[source] = kNone;
    }
  }
  spread_bytes_ = RoundUp(tiling_.elements() * width, kCacheLine);
  const int64_t row_bytes = tiling_.size.rows > 1 ? tiling_.size.rows * width : 0;
  // An odd number of lines, so that the buffers fall on different sets of the cache.
  const int64_t bytes = (CeilDiv(spread_bytes_ + row_bytes, kCacheLine) | 1) * kCacheLine;
  Byte* memory =
      buffers * bytes <= std::ssize(buffers_) ? buffers_.data() : more_buffers_.For(buffers * bytes);
  for (size_t i = 0; i < count_; ++i) states_[i].buffer = memory + buffer_of[i] * bytes;
}

void Evaluator::Measure() {
  const auto left = [this](size_t loop) { return program_.loops[loop] - index_[loop]; };
  size_ = {tiling_.size.rows > 1 ? std::min(tiling_.size.rows, left(tiling_.row_loop)) : 1,
           std::min(tiling_.size.columns, left(tiling_.column_loop))};
}

void Evaluator::NextTile() {
  if (std::exchange(is_first_, false)) {
    due_ = {};
    for (size_t i = 0; i < count_; ++i) {
      if (!states_[i].is_fixed) due_.push_back(static_cast<uint8_t>(i));
    }
  }
  for (size_t loop = program_.loops.size(); loop-- > 0;) {
    const int64_t turns = tiling_.TurnsPerTile(loop);
    const bool wraps = index_[loop] + turns >= program_.loops[loop];
    const int64_t moved = wraps ? -index_[loop] : turns;
    index_[loop] += moved;
    for (size_t i = 0; moved != 0 && i < program_.operands.size(); ++i)
      cursors_[i].at += moved * program_.operands[i].axes[loop].stride;
    if (!wraps) break;
  }
  Measure();
}

inline int64_t Evaluator::CountOf(const State& state) const {
  return state.varies == Varies::kNever ? 1
                                        : size_.rows * (state.varies == Varies::kByRow ? 1 : size_.columns);
}

// The source's values, at least as many as `state` has.
inline const Byte* Evaluator::Argument(size_t source, const State& state) {
  return source == kNone ? nullptr : states_[source].varies == state.varies ? Values(source) : Spread(source);
}

void Evaluator::Omit(size_t instruction) {
  due_.erase(std::ranges::find(due_, instruction) - due_.begin());
  states_[instruction].is_fixed = true;  // So that it is never due again.
}

void Evaluator::Evaluate() {
  const Instruction* code = program_.code.data();
  const bool is_dense =
      stored_in_place_ != kNone && IsDense(cursors_[its_operand_], Width(code[stored_in_place_].dtype));
  const size_t in_place = is_dense ? stored_in_place_ : kNone;
  for (const uint8_t i : due_) {
    const Instruction& instruction = code[i];
    const auto [a, b, c] = instruction.sources;
    State& state = states_[i];
    Byte* to =
        i == in_place ? cursors_[its_operand_].data() : state.buffer + (IsPerRow(i) ? spread_bytes_ : 0);
    state.values = to;
    state.spread = nullptr;
    switch (instruction.op) {
      // clang-format off
      case Op::kConstant: state.values = instruction.constant.data(); break;
      case Op::kLoad: state.values = Load(cursors_[instruction.operand], state, to, Width(instruction.dtype)); break;
      case Op::kCoordinate: Count(cursors_[instruction.operand], state, to); break;
      case Op::kTable: break;
      case Op::kLocate: Locate(instruction, state, to); break;
      case Op::kFetch: state.values = Fetch(instruction, state, to); break;
      case Op::kConvert: state.convert(Values(a), to, CountOf(state)); break;
      case Op::kFold: Fold(instruction, state, to); break;
      case Op::kStore: Store(instruction); break;
      // clang-format on
      case Op::kPrimitive:
        if (b == kNone) {
          state.loop(Values(a), nullptr, nullptr, to, CountOf(state));
        } else if (c == kNone && (IsSingle(a) || IsSingle(b))) {
          state.loop(Values(a), Values(b), nullptr, to, CountOf(state));
        } else {
          state.loop(Argument(a, state), Argument(b, state), Argument(c, state), to, CountOf(state));
        }
    }
  }
}

const Byte* Evaluator::Spread(size_t instruction) {
  State& state = states_[instruction];
  if (state.varies == Varies::kByElement) return state.values;
  if (state.spread != nullptr) return state.spread;
  const int64_t width = Width(program_.code[instruction].dtype);
  if (state.varies == Varies::kByRow) {
    TileRows(state.values, state.buffer, {size_.rows, width, size_.columns * width}, width,
             size_.columns * width);
  } else {
    // The value may lie in the buffer. If it is fixed, it also serves later tiles, which may be larger.
    ElementBytes value;
    std::memcpy(value.data(), state.values, width);
    TileRows(value.data(), state.buffer, {1, 0, 0}, width, tiling_.elements() * width);
  }
  return state.spread = state.buffer;
}

inline bool Evaluator::IsDense(const Cursor& cursor, int64_t width) const {
  return cursor.column_step == width && (size_.rows == 1 || cursor.row_step == size_.columns * width);
}

Block Evaluator::To(size_t operand, const Byte* values, int64_t width) const {
  const Cursor& cursor = cursors_[operand];
  return {values,
          cursor.data(),
          {size_.rows, size_.columns * width, cursor.row_step},
          {size_.columns, width, cursor.column_step}};
}

// A copy of the elements that the cursor has for such a state. Those of the rows become one row.
inline Block Evaluator::From(const Cursor& cursor, const State& state, Byte* to, int64_t width) const {
  if (state.varies != Varies::kByElement)
    return {cursor.data(), to, {1, 0, 0}, {CountOf(state), cursor.row_step, width}};
  return {cursor.data(),
          to,
          {size_.rows, cursor.row_step, size_.columns * width},
          {size_.columns, cursor.column_step, width}};
}

inline const Byte* Evaluator::Load(const Cursor& cursor, const State& state, Byte* to, int64_t width) const {
  if (state.varies == Varies::kNever || IsDense(cursor, width)) return cursor.data();
  MoveBlock(From(cursor, state, to, width), width);
  return to;
}

void Evaluator::Count(const Cursor& cursor, const State& state, Byte* to) const {
  const Block block = From(cursor, state, to, sizeof(int64_t));
  for (int64_t r = 0; r < block.rows.count; ++r)
    CountUp(cursor.at + r * cursor.row_step, block.columns.from_step, block.columns.count,
            to + r * block.rows.to_step);
}

void Evaluator::Locate(const Instruction& instruction, const State& state, Byte* to) {
  const auto [table, index, before] = instruction.sources;
  const Axis axis =
      program_.operands[program_.code[table].operand].axes[program_.loops.size() + instruction.which];
  const int64_t count = CountOf(state);
  const Byte* indices = Argument(index, state);
  if (IndicesToOffsets(indices, Argument(before, state), count, axis, to)) return;
  int64_t bad = 0;
  while (bad + 1 < count && -axis.extent <= ElementAt<int64_t>(indices, bad) &&
         ElementAt<int64_t>(indices, bad) < axis.extent)
    ++bad;
  BadData{BadData::Kind::kComputedIndex, 0, ElementAt<int64_t>(indices, bad), axis.extent}.Throw();
}

const Byte* Evaluator::Fetch(const Instruction& instruction, const State& state, Byte* to) {
  const uint8_t offsets = instruction.sources[1];
  const int64_t width = Width(instruction.dtype);
  Cursor cursor = cursors_[program_.code[instruction.sources[0]].operand];
  if (IsSingle(offsets)) {
    cursor.at += ElementAt<int64_t>(Values(offsets), 0);
    return Load(cursor, state, to, width);
  }
  const Block block = From(cursor, state, to, width);
  if (IsPerRow(offsets) && cursor.column_step == width && size_.columns >= Tiling::kWholeRow) {
    for (int64_t r = 0; r < size_.rows; ++r)
      std::memcpy(to + r * block.rows.to_step,
                  block.from + r * cursor.row_step + ElementAt<int64_t>(Values(offsets), r),
                  block.rows.to_step);
  } else {
    FetchCells(block, Argument(offsets, state), width);
  }
  return to;
}

void Evaluator::Fold(const Instruction& instruction, const State& state, Byte* to) {
  constexpr int64_t kRowsAtOnce = 64;
  alignas(kCacheLine) std::array<Byte, kRowsAtOnce * Folder::kMostBytes> accumulators;
  const int64_t width = Width(instruction.dtype);
  const Byte* values = Spread(instruction.sources[0]);
  for (int64_t r = 0; r < size_.rows; r += kRowsAtOnce) {
    const int64_t rows = std::min(kRowsAtOnce, size_.rows - r);
    state.folder->clear(accumulators.data(), rows);
    state.folder->take_rows(accumulators.data(),
                            {values + r * size_.columns * width, rows, size_.columns, 0});
    state.folder->finish(accumulators.data(), rows, to + r * width);
  }
}

void Evaluator::Store(const Instruction& instruction) {
  const uint8_t source = instruction.sources[0];
  const int64_t width = Width(instruction.dtype);
  Block block = To(instruction.operand, Values(source), width);
  if (IsSingle(source)) {
    if (IsSingle(&instruction - program_.code.data())) return void(std::memmove(block.to, block.from, width));
    block.rows.from_step = block.columns.from_step = 0;
  } else if (IsPerRow(source)) {
    block.rows.from_step = width;
    block.columns.from_step = 0;
  } else if (source == stored_in_place_ && block.from == block.to) {
    return;
  } else if (streams_ && IsDense(cursors_[instruction.operand], width)) {
    return StreamRows(block.from, block.to, {1, 0, 0}, size_.rows * size_.columns * width);
  }
  // A value of the whole row is stored once.
  if (block.columns.to_step == 0) block.columns.count = 1;
  MoveBlock(block, width);
}

}  // namespace foothill::cpu
