// Move, Pad and Join.
#include "backends/cuda/address_range.h"
#include "backends/cuda/steps.h"
#include "plan/simplify.h"

namespace foothill::cuda {
namespace {

constexpr int64_t kLeastTransposed = 16;

Pattern PatternOf(const Launcher& launcher, Place constant, int64_t width) {
  Pattern pattern{};
  for (int64_t i = 0; constant.slot == kConstantSlot && i < kMaxWidth; ++i)
    pattern.items[i] = launcher.constants()[constant.offset + i % width];
  return pattern;
}

// Whether it only repeats one constant, which can then travel among a kernel's arguments.
bool IsFill(const Move& move) {
  return move.from.slot == kConstantSlot && kMaxWidth % move.run == 0 &&
         std::ranges::all_of(move.loops, [](const Loop& loop) { return loop.from_step == 0; });
}

template <class Lines>
void LaunchTranspose(Launcher& launcher, Transpose<Lines>& kernel, int64_t lines, int64_t rows) {
  kernel.line_count = lines;
  kernel.row_count = rows;
  kernel.row_words = Divisor<int>::By(std::min<int64_t>(lines, kernel.kSide));
  kernel.line_tiles = Divisor<int64_t>::By(CeilDiv(lines, kernel.kSide));
  kernel.row_tiles = Divisor<int64_t>::By(CeilDiv(rows, kernel.kSide));
  kernel.count = kernel.line_tiles.value * kernel.row_tiles.value * kernel.to_batches.count;
  launcher.Launch(kernel);
}

// If the output's rows are dense, and one of the loops around them reads neighbouring words.
bool Transposes(Launcher& launcher, const SpacedLines& lines, int64_t length, Byte* to, Loops loops,
                int word) {
  const Loop* found = std::ranges::find(loops, word, &Loop::from_step);
  if (word > 8 || found == loops.end() || std::min(found->count, length) < kLeastTransposed) return false;
  const Loop rows = *found;
  loops.erase(found - loops.begin());
  Transpose<SpacedLines> kernel{.word = word, .to = to, .to_step = rows.to_step, .lines = lines};
  kernel.from_batches.Add(loops, &Loop::from_step);
  kernel.to_batches.Add(loops, &Loop::to_step);
  LaunchTranspose(launcher, kernel, length, rows.count);
  return true;
}

// In units of so many bytes.
template <class Int>
Columns<Int> ColumnsOf(const Pad& pad, int64_t unit) {
  Columns<Int> columns{};
  int64_t start = 0;
  for (size_t i = 0; i < pad.segments.size(); start += pad.segments[i++].count) {
    const Segment& segment = pad.segments[i];
    const int64_t first = (segment.first - start * segment.direction()) * (pad.row.from_step / unit);
    columns.pieces[i] = {
        static_cast<Int>(start + segment.count),
        segment.source == Segment::Source::kConstant ? PadMap<Int>::kConstant : static_cast<Int>(first),
        static_cast<Int>(segment.direction() * pad.row.from_step / unit)};
  }
  return columns;
}

template <size_t kCapacity>
void TransposeStrips(Launcher& launcher, const Join& join, int word) {
  for (size_t first = 0; first < join.strips.size(); first += kCapacity) {
    Transpose<ListedLines<kCapacity>> kernel{
        .word = word, .to = launcher[join.strips[first].to], .to_step = join.strips[0].to_step};
    const size_t lines = std::min(join.strips.size() - first, kCapacity);
    for (size_t i = 0; i < lines; ++i) kernel.lines[i] = launcher[join.strips[first + i].from];
    LaunchTranspose(launcher, kernel, static_cast<int64_t>(lines), join.rows);
  }
}

const char* MoveEach(Launcher& launcher, const Join& join, std::span<const Join::Strip> strips) {
  const char* kernel = nullptr;
  for (const Join::Strip& strip : strips) {
    Move move = join.MoveOf(strip);
    Simplify(move);
    kernel = RunStep(move, launcher);
  }
  return kernel;
}

template <int kCapacity>
void CopyStrips(Launcher& launcher, const Join& join, std::span<const Join::Strip> strips, int word) {
  CopyWords<JoinMap<kCapacity>> kernel{.word = word};
  JoinMap<kCapacity>& map = kernel.map;
  const int64_t row_bytes = strips.back().column + strips.back().bytes - strips[0].column;
  int64_t reach = row_bytes;
  bool are_equal = true;
  bool is_dense = true;
  for (const Join::Strip& strip : strips) {
    const int64_t column = strip.column - strips[0].column;
    map.strips[map.size++] = {
        launcher[strip.from], launcher[strip.to], static_cast<int32_t>(strip.from_step / word),
        static_cast<int32_t>(strip.to_step / word), static_cast<int32_t>(column / word)};
    if (join.rows > 1) reach = std::max({reach, std::abs(strip.from_step), std::abs(strip.to_step)});
    are_equal &= strip.bytes == strips[0].bytes;
    is_dense &= strip.to == strips[0].to + column && (join.rows == 1 || strip.to_step == row_bytes);
  }
  if (!AddressRange::FitsInt32(static_cast<double>(reach) * static_cast<double>(join.rows) / word))
    return void(MoveEach(launcher, join, strips));
  map.row_words = Divisor<int32_t>::By(row_bytes / word);
  map.strip_words = Divisor<int32_t>::By((are_equal ? strips[0].bytes : row_bytes) / word);
  map.first_stride = are_equal ? 0 : static_cast<int>(std::bit_floor(strips.size() - 1));
  LaunchCopy(launcher, kernel, join.rows * row_bytes / word, is_dense ? launcher[strips[0].to] : nullptr);
}

}  // namespace

const char* RunStep(const Move& move, Launcher& launcher) {
  const bool fills = IsFill(move);
  const Byte* from = fills ? nullptr : launcher[move.from];
  Byte* to = launcher[move.to];
  Loops loops = move.loops;
  int64_t run = move.run;
  if (fills && !loops.empty() && loops.back().to_step == run) {
    run *= loops.back().count;
    loops.pop_back();
  }
  AddressRange range;
  range.Add(from, to, run, loops);
  const int word = range.word();
  if (!fills && run == word && !loops.empty() && loops.back().to_step == word) {
    Loops around = loops;
    around.pop_back();
    const Loop row = loops.back();
    if (Transposes(launcher, {from, {{{{row.count, 0, row.from_step}}}}}, row.count, to, around, word))
      return "transpose";
  }

  const int64_t bytes = Iterations(loops) * run;
  range.WithInt(bytes, run, [&]<class Int>(Int) {
    CopyWords<MoveMap<Int>> kernel{
        .word = word, .map = {from, to, fills ? PatternOf(launcher, move.from, move.run) : Pattern{}}};
    MoveMap<Int>& map = kernel.map;
    map.from_nest.Add(CeilDiv(move.run, word), 1);
    fills ? map.from_nest.Add(bytes / word / map.from_nest.count, 0)
          : map.from_nest.Add(loops, &Loop::from_step, word);
    map.to_nest.Add(run / word, 1);
    map.to_nest.Add(loops, &Loop::to_step, word);
    LaunchCopy(launcher, kernel, bytes / word, map.to_nest.IsDense() ? to : nullptr);
  });
  return "copy";
}

const char* RunStep(const Pad& pad, Launcher& launcher) {
  const Byte* from = launcher[pad.from];
  Byte* to = launcher[pad.to];
  AddressRange range;
  range.Add(from, to, pad.width, pad.loops);
  range.Add(Loop{pad.length() + pad.row.count, pad.row.from_step, pad.row.to_step});
  const int word = range.word();
  const bool has_constant =
      std::ranges::count(pad.segments, Segment::Source::kConstant, &Segment::source) > 0;
  if (!has_constant && pad.width == word && pad.row.to_step == word &&
      Transposes(launcher, {from, ColumnsOf<int64_t>(pad, 1)}, pad.length(), to, pad.loops, word))
    return "transpose";

  const int64_t words = Iterations(pad.loops) * pad.length();
  range.WithInt(words * word, word, [&]<class Int>(Int) {
    // Elements that are not aligned go a word of each at a time.
    for (int64_t byte = 0; byte < pad.width; byte += word) {
      CopyWords<PadMap<Int>> kernel{
          .word = word,
          .map = {from + byte, to + byte, PatternOf(launcher, pad.constant + byte, word),
                  Divisor<Int>::By(pad.length()), ColumnsOf<Int>(pad, word)}};
      PadMap<Int>& map = kernel.map;
      map.from_rows.Add(pad.loops, &Loop::from_step, word);
      map.to_nest.Add(pad.length(), pad.row.to_step / word);
      map.to_nest.Add(pad.loops, &Loop::to_step, word);
      LaunchCopy(launcher, kernel, words, map.to_nest.IsDense() ? to : nullptr);
    }
  });
  return "pad";
}

const char* RunStep(const Join& join, Launcher& launcher) {
  if (!join.outer.empty()) return MoveEach(launcher, join, join.strips);
  AddressRange range;
  for (const Join::Strip& strip : join.strips) {
    range.Add(launcher[strip.from], launcher[strip.to], strip.bytes);
    range.Add(Loop{join.rows, strip.from_step, strip.to_step});
  }
  const int word = range.word();
  const auto is_column = [word](const Join::Strip& strip) {
    return strip.bytes == word && strip.from_step == word;
  };
  if (word <= 8 && std::min(std::ssize(join.strips), join.rows) >= kLeastTransposed &&
      std::ranges::all_of(join.strips, is_column) && join.WritesWholeRows()) {
    join.strips.size() <= kFewLines ? TransposeStrips<kFewLines>(launcher, join, word)
                                    : TransposeStrips<kManyLines>(launcher, join, word);
    return "transpose";
  }
  for (std::span rest = join.strips; !rest.empty();) {
    const std::span some = rest.first(std::min<size_t>(rest.size(), kManyStrips));
    some.size() <= kFewStrips ? CopyStrips<kFewStrips>(launcher, join, some, word)
                              : CopyStrips<kManyStrips>(launcher, join, some, word);
    rest = rest.subspan(some.size());
  }
  return "join";
}

}  // namespace foothill::cuda
