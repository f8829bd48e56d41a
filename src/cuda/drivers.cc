#include "cuda/drivers.h"

#include "core/integers.h"
#include "plan/simplify.h"

namespace foothill::cuda {
namespace {

constexpr int64_t kScratchAlignment = 256;
constexpr int64_t kLeastTransposed = 16;

// Gathers the numbers that go into the addresses of a step.
class Geometry {
 public:
  void Add(int64_t bytes) { bits_ |= bytes; }
  void Add(const void* address) { Add(reinterpret_cast<intptr_t>(address)); }
  void Add(const Loop& loop) {
    if (loop.count <= 1) return;
    Add(loop.from_step | loop.to_step);
    reach_ += static_cast<double>(loop.count) *
              static_cast<double>(std::max(std::abs(loop.from_step), std::abs(loop.to_step)));
  }
  void Add(const Loops& loops) {
    for (const Loop& loop : loops) Add(loop);
  }

  template <class... More>
  requires(sizeof...(More) > 1) void Add(const More&... more) { (Add(more), ...); }

  // The widest that every access is aligned for.
  int word() const { return static_cast<int>(bits_ & -bits_); }

  // Calls visit with a zero of a type that holds every byte offset, and the number of every item.
  template <class Visit>
  void WithInt(int64_t bytes, Visit visit) const {
    reach_ + static_cast<double>(bytes) < INT32_MAX / 2 ? visit(int32_t{}) : visit(int64_t{});
  }

 private:
  int64_t bits_ = kMaxWidth;
  double reach_ = 0;
};

template <class Lines>
void SetExtents(Transpose<Lines>& kernel, int64_t lines, int64_t rows, int64_t batches) {
  kernel.line_count = lines;
  kernel.row_count = rows;
  kernel.line_tiles = Divisor<int64_t>::By(CeilDiv(lines, kernel.kSide));
  kernel.row_tiles = Divisor<int64_t>::By(CeilDiv(rows, kernel.kSide));
  kernel.count = kernel.line_tiles.value * kernel.row_tiles.value * batches;
}

size_t ScanBytes(int64_t count) {
  size_t bytes = 0;
  Require(calls::Scan(nullptr, &bytes, nullptr, count, nullptr), "size a scan");
  return bytes;
}

int64_t EndsBytes(const Runs& runs) {
  return RoundUp(CheckedMul(runs.counts.count, 8, "the workspace size"), kScratchAlignment);
}

}  // namespace

Drivers::Drivers(Addresses addresses, calls::Stream stream, Status* status, int64_t job)
    : addresses_(addresses), stream_(stream), status_(status), guard_{nullptr, job} {}

int64_t Drivers::ScratchBytes(const Runs& runs) {
  return CheckedAdd(EndsBytes(runs), kScratchAlignment + static_cast<int64_t>(ScanBytes(runs.counts.count)),
                    "the workspace size");
}

int64_t Drivers::ScratchBytes(const Gather& gather) {
  return gather.scatters ? CheckedMul(kScratchAlignment / 8 + gather.extent, 8, "the workspace size") : 0;
}

Byte* Drivers::Aligned(const Scratch& scratch) const {
  Byte* start = Resolve(addresses_, scratch.place);
  return start + (-reinterpret_cast<intptr_t>(start) & (kScratchAlignment - 1));
}

template <class K>
void Drivers::Launch(const K& kernel) const {
  const auto blocks = static_cast<int>(std::min<int64_t>(Rounds(kernel), MostBlocks()));
  if (blocks > 0) Require(calls::Launch(&kernel, guard_, blocks, stream_), "launch a kernel");
}

Pattern Drivers::PatternOf(Place constant, int64_t width) const {
  Pattern pattern{};
  for (int64_t i = 0; constant.slot == kConstantSlot && i < kMaxWidth; ++i)
    pattern.bytes[i] = Resolve(addresses_, constant)[i % width];
  return pattern;
}

const char* Drivers::operator()(const Move& move) {
  const bool fills = move.from.slot == kConstantSlot;
  const Byte* from = fills ? nullptr : Resolve(addresses_, move.from);
  Byte* to = Resolve(addresses_, move.to);
  Loops loops = move.loops;
  int64_t run = move.run;
  if (fills && !loops.empty() && loops.back().to_step == run) {
    run *= loops.back().count;
    loops.pop_back();
  }
  Geometry geometry;
  geometry.Add(from, to, run, loops);
  const int word = geometry.word();
  if (!fills && TransposeMove(move, word)) return "transpose";

  geometry.WithInt(Iterations(loops) * run, [&]<class Int>(Int) {
    CopyWords<MoveMap<Int>> kernel{
        Iterations(loops) * run / word, word, {from, to, PatternOf(move.from, move.run)}};
    kernel.map.nest.Add(Loop{run / word, word, word});
    kernel.map.nest.Add(loops);
    Launch(kernel);
  });
  return "copy";
}

bool Drivers::TransposeMove(const Move& move, int word) const {
  if (move.run != word || word > 8 || move.loops.size() < 2) return false;
  Loops rest = move.loops;
  const Loop lines = rest.back();
  rest.pop_back();
  const Loop* found = std::ranges::find(rest, word, &Loop::from_step);
  if (found == rest.end() || lines.to_step != word || std::min(found->count, lines.count) < kLeastTransposed)
    return false;
  const Loop rows = *found;
  rest.erase(found - rest.begin());

  Transpose<SpacedLines> kernel{.word = word,
                                .to = Resolve(addresses_, move.to),
                                .to_step = rows.to_step,
                                .lines = {Resolve(addresses_, move.from), lines.from_step}};
  SetExtents(kernel, lines.count, rows.count, Iterations(rest));
  kernel.batches.Add(rest);
  Launch(kernel);
  return true;
}

const char* Drivers::operator()(const Cast& cast) {
  ConvertElements kernel{Iterations(cast.loops), Resolve(addresses_, cast.from), Resolve(addresses_, cast.to),
                         cast.from_type, cast.to_type};
  kernel.nest.Add(cast.loops);
  Launch(kernel);
  return "convert";
}

const char* Drivers::operator()(const Pad& pad) {
  const Byte* from = Resolve(addresses_, pad.from);
  Byte* to = Resolve(addresses_, pad.to);
  Geometry geometry;
  geometry.Add(from, to, pad.width, pad.loops);
  geometry.Add(Loop{pad.length() + pad.row.count, pad.row.from_step, pad.row.to_step});
  const int word = geometry.word();
  const int64_t bytes = Iterations(pad.loops) * pad.length() * pad.width;

  geometry.WithInt(bytes, [&]<class Int>(Int) {
    CopyWords<PadMap<Int>> kernel{
        bytes / word,
        word,
        {from, to, PatternOf(pad.constant, pad.width), word, static_cast<Int>(pad.row.to_step),
         Divisor<Int>::By(pad.width / word), Divisor<Int>::By(pad.length())}};
    int64_t start = 0;
    for (size_t i = 0; i < pad.segments.size(); start += pad.segments[i++].count) {
      const Segment& segment = pad.segments[i];
      const int64_t step = segment.direction() * pad.row.from_step;
      kernel.map.pieces[i] = {static_cast<Int>(start + segment.count),
                              static_cast<Int>(segment.first * pad.row.from_step - start * step),
                              static_cast<Int>(step), segment.source == Segment::Source::kConstant};
    }
    kernel.map.rows.Add(pad.loops);
    Launch(kernel);
  });
  return "pad";
}

const char* Drivers::operator()(const Join& join) {
  if (!join.outer.empty()) {
    const char* kernel = nullptr;
    for (const Join::Strip& strip : join.strips) {
      Move move = join.MoveOf(strip);
      Simplify(move);
      kernel = (*this)(move);
    }
    return kernel;
  }
  Geometry geometry;
  for (const Join::Strip& strip : join.strips) {
    geometry.Add(Resolve(addresses_, strip.from), Resolve(addresses_, strip.to), strip.bytes);
    geometry.Add(Loop{join.rows, strip.from_step, strip.to_step});
  }
  if (TransposeStrips(join, geometry.word())) return "transpose";
  join.strips.size() <= kFewStrips ? CopyStrips<kFewStrips>(join, geometry.word())
                                   : CopyStrips<kManyStrips>(join, geometry.word());
  return "join";
}

bool Drivers::TransposeStrips(const Join& join, int word) const {
  const int64_t strips = std::ssize(join.strips);
  const auto is_column = [word](const Join::Strip& strip) {
    return strip.bytes == word && strip.from_step == word;
  };
  if (word > 8 || std::min(strips, join.rows) < kLeastTransposed ||
      !std::ranges::all_of(join.strips, is_column) || !join.WritesWholeRows())
    return false;
  for (int64_t first = 0; first < strips; first += kMostListedLines) {
    Transpose<ListedLines> kernel{
        .word = word, .to = Resolve(addresses_, join.strips[first].to), .to_step = join.strips[0].to_step};
    SetExtents(kernel, std::min<int64_t>(strips - first, kMostListedLines), join.rows, 1);
    for (int64_t i = 0; i < kernel.line_count; ++i)
      kernel.lines[i] = Resolve(addresses_, join.strips[first + i].from);
    Launch(kernel);
  }
  return true;
}

template <int kCapacity>
void Drivers::CopyStrips(const Join& join, int word) const {
  for (size_t next = 0; next < join.strips.size();) {
    CopyWords<JoinMap<kCapacity>> kernel{0, word, {word}};
    int64_t words = 0;
    for (int& size = kernel.map.size; size < kCapacity && next < join.strips.size(); ++size) {
      const Join::Strip& strip = join.strips[next++];
      kernel.map.strips[size] = {Resolve(addresses_, strip.from),
                                 Resolve(addresses_, strip.to),
                                 {strip.from_step, strip.to_step},
                                 words};
      words += strip.bytes / word;
    }
    kernel.map.row_words = Divisor<int64_t>::By(words);
    kernel.count = join.rows * words;
    Launch(kernel);
  }
}

const char* Drivers::operator()(const Runs& runs) {
  const int64_t size = runs.counts.count;
  const Integers counts{Resolve(addresses_, runs.from), runs.counts.from_step, runs.width};
  auto* ends = reinterpret_cast<uint64_t*>(Aligned(runs.scratch));
  size_t scan_bytes = ScanBytes(size);
  Launch(CheckValues{size, status_, counts, INT64_MAX, ends, nullptr});
  Require(calls::Scan(Aligned(runs.scratch) + EndsBytes(runs), &scan_bytes, ends, size, stream_),
          "scan the counts");
  Launch(
      CheckTotal{1, status_, guard_.job, BadData::Kind::kCount, counts, size, runs.total, ends + size - 1});
  guard_.status = status_;
  if (runs.writes)
    Launch(ExpandRuns{runs.total, ends, size, Resolve(addresses_, runs.to), runs.counts.to_step, runs.width});
  return "runs";
}

const char* Drivers::operator()(const Gather& gather) {
  const Loop& picks = gather.picks;
  const Integers indices{Resolve(addresses_, gather.indices), gather.index_step, gather.index_width};
  int64_t* winners = gather.scatters ? reinterpret_cast<int64_t*>(Aligned(gather.scratch)) : nullptr;
  Launch(CheckValues{picks.count, status_, indices, gather.extent - 1, nullptr, winners});
  Launch(CheckTotal{1, status_, guard_.job, BadData::Kind::kIndex, indices, picks.count, gather.extent,
                    nullptr});
  guard_.status = status_;
  if (gather.scatters) Launch(FindLastDuplicate{picks.count, indices, gather.extent, winners});

  const Byte* from = Resolve(addresses_, gather.from);
  Byte* to = Resolve(addresses_, gather.to);
  Geometry geometry;
  geometry.Add(from, to, gather.run, gather.loops);
  geometry.Add(Loop{picks.count + gather.extent, picks.from_step, picks.to_step});
  const int word = geometry.word();
  const int64_t bytes = Iterations(gather.loops) * picks.count * gather.run;

  geometry.WithInt(bytes, [&]<class Int>(Int) {
    CopyWords<GatherMap<Int>> kernel{bytes / word,
                                     word,
                                     {from,
                                      to,
                                      indices,
                                      gather.extent,
                                      winners,
                                      {static_cast<Int>(picks.from_step), static_cast<Int>(picks.to_step)},
                                      Divisor<Int>::By(picks.count)}};
    kernel.map.inner.Add(Loop{gather.run / word, word, word});
    for (size_t i = gather.loops.size(); i-- > 0;)
      (gather.loops[i].to_step > std::abs(picks.to_step) ? kernel.map.outer : kernel.map.inner)
          .Add(gather.loops[i]);
    Launch(kernel);
  });
  return "gather";
}

}  // namespace foothill::cuda
