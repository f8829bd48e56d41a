#include "cpu/block.h"
#include "cpu/shuffle_table.h"
#include "cpu/steps.h"
#include "cpu/tiles.h"
#include "plan/build.h"

namespace foothill::cpu {
namespace {

// A source with strided rows is first gathered into a buffer, a tile at a time.
constexpr int64_t kGatherBytes = 2 * kTileBytes;

bool HasStridedRows(const Pad& pad) { return pad.row.count > 1 && pad.row.from_step != pad.width; }

// Long rows gain nothing from one visit, and as Moves they can be shared between threads.
bool SuitsOneVisit(const Pad& pad) {
  constexpr int64_t kMostMirrored = 64;  // PadRows reverses one element at a time.
  const auto long_mirror = [](const Segment& s) { return s.direction() < 0 && s.count > kMostMirrored; };
  return !pad.loops.empty() && pad.row.to_step == pad.width && pad.length() * pad.width <= kTileBytes &&
         (!HasStridedRows(pad) || pad.row.count * kCacheLine <= kGatherBytes) &&
         std::ranges::none_of(pad.segments, long_mirror);
}

bool BuildTable(const Pad& pad, const Loop& rows, ShuffleTable& table) {
  const int64_t to_bytes = pad.length() * pad.width;
  if (to_bytes > kMaxShuffledRow || rows.to_step != to_bytes || rows.from_step != pad.row.count * pad.width)
    return false;
  RowMap map;
  for (const Segment& segment : pad.segments) {
    if (segment.source == Segment::Source::kConstant) return false;
    for (int64_t i = 0; i < segment.count; ++i) {
      const int64_t element = (segment.first + i * segment.direction()) * pad.width;
      for (int64_t byte = 0; byte < pad.width; ++byte) map.push_back(static_cast<int16_t>(element + byte));
    }
  }
  return table.Build(map, 0, rows);
}

}  // namespace

void RunStep(const Pad& pad, Addresses addresses) {
  if (!SuitsOneVisit(pad)) {
    for (const Move& move : Expand(pad)) RunStep(move, addresses);
    return;
  }
  const int64_t rows = Iterations(pad.loops);
  const int64_t from_bytes = pad.row.count * pad.width;
  const int64_t to_bytes = pad.length() * pad.width;
  const bool gather = HasStridedRows(pad);
  const bool stream = ShouldStream(rows * from_bytes, rows * to_bytes);

  Loop inner = pad.loops.back();
  Grid tile = TileOf(1, to_bytes);
  if (gather) {
    inner.from_step = from_bytes;
    const int64_t line = kCacheLine / pad.width;
    tile.rows = std::max(std::min(tile.rows, kGatherBytes / from_bytes) / line * line, line);
  }
  ShuffleTable table;
  const bool shuffle = BuildTable(pad, inner, table);
  if (shuffle && !gather) tile.rows -= tile.rows % table.group.count;

  const auto pad_rows = [&](const Byte* from, Byte* to, const Loop& sweep) {
    WriteRows(stream, to, sweep.to_step, sweep.count, to_bytes, [&](Byte* target, int64_t to_step) {
      if (shuffle && sweep.count >= table.group.count) {
        ShuffleRows(from, target, sweep.count, table);
      } else {
        PadRows(from, target, {sweep.count, sweep.from_step, to_step}, pad.segments, pad.width,
                addresses[kConstantSlot]);
      }
    });
  };
  const auto gather_and_pad = [&](const Byte* from, Byte* to, const Loop& sweep) {
    alignas(kCacheLine) std::array<Byte, kGatherBytes> dense;
    MoveBlock({from, dense.data(), {sweep.count, sweep.from_step, from_bytes}, pad.row}, pad.width);
    pad_rows(dense.data(), to, {sweep.count, from_bytes, sweep.to_step});
  };
  const Byte* from = Resolve(addresses, pad.from);
  Byte* to = Resolve(addresses, pad.to);
  ForEachTile({rows, 1}, tile, rows * to_bytes * (gather ? 2 : 1), [&](Span part, Span /*columns*/) {
    if (gather) {
      ForEachSweep(pad.loops, part, from, to, gather_and_pad);
    } else {
      ForEachSweep(pad.loops, part, from, to, pad_rows);
    }
  });
}

}  // namespace foothill::cpu
