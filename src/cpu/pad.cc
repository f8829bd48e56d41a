#include "cpu/block.h"
#include "cpu/shuffle_table.h"
#include "cpu/steps.h"
#include "cpu/tiles.h"

namespace foothill::cpu {
namespace {

bool BuildTable(const Pad& pad, ShuffleTable& table) {
  const int64_t to_bytes = pad.length() * pad.width;
  if (pad.loops.empty() || to_bytes > kMaxShuffledRow || pad.row.to_step != pad.width) return false;
  const Loop& rows = pad.loops.back();
  const bool dense_source = pad.row.count == 1 || pad.row.from_step == pad.width;
  if (!dense_source || rows.to_step != to_bytes || rows.from_step != pad.row.count * pad.width) return false;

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

// The work of one segment in a tile, as offsets from the tile's first source row and from its corner.
struct Piece {
  int64_t from;
  int64_t to;
  Loop columns;
  bool constant;
};

// The longest comes first. It brings the tile into cache in order, and the others then cost little.
FixedVector<Piece, 3> PiecesOf(const Pad& pad, Span columns) {
  FixedVector<Piece, 3> pieces;
  int64_t start = 0;
  for (const Segment& segment : pad.segments) {
    const int64_t begin = std::max(start, columns.begin);
    const int64_t count = std::min(start + segment.count, columns.end) - begin;
    const int64_t step = segment.direction() * pad.row.from_step;
    if (count > 0) {
      pieces.insert(pieces.empty() || count > pieces[0].columns.count ? 0 : pieces.size(),
                    {segment.first * pad.row.from_step + (begin - start) * step,
                     (begin - columns.begin) * pad.row.to_step,
                     {count, step, pad.row.to_step},
                     segment.source == Segment::Source::kConstant});
    }
    start += segment.count;
  }
  return pieces;
}

}  // namespace

const char* RunStep(const Pad& pad, Addresses addresses) {
  const Grid whole{Iterations(pad.loops), pad.length()};
  Traffic traffic(whole.rows * pad.row.count * pad.width, whole.rows * whole.columns * pad.width);
  traffic.streams &= pad.row.to_step == pad.width;
  const Loop inner = pad.loops.empty() ? pad.row : pad.loops.back();
  const bool transposes =
      std::abs(inner.from_step) < std::abs(pad.row.from_step) || inner.to_step < std::abs(pad.row.to_step);
  const Grid tile = transposes ? SquareTileOf(whole.columns, pad.width) : TileOf(whole.columns, pad.width);
  ShuffleTable table;
  const bool shuffles = !transposes && BuildTable(pad, table);

  ForEachTile(whole, tile, traffic, [&](Span rows, Span columns, Outlet& outlet) {
    const FixedVector<Piece, 3> pieces = PiecesOf(pad, columns);
    const bool plain = pieces.size() == 1 && pieces[0].columns.from_step == pad.width && traffic.streams;
    const auto write = [&](const Byte* from, Byte* corner, const Loop& sweep) {
      if (plain) return outlet.Copy(from + pieces[0].from, corner, sweep, columns.size() * pad.width);
      const auto compose = [&](Byte* to, int64_t to_step) {
        if (shuffles) return ShuffleRows(from, to, sweep.count, table);
        for (const Piece& piece : pieces) {
          MoveBlock({piece.constant ? addresses[kConstantSlot] : from + piece.from,
                     to + piece.to,
                     {sweep.count, piece.constant ? 0 : sweep.from_step, to_step},
                     piece.columns},
                    pad.width);
        }
      };
      const int64_t bytes = columns.size() * pad.width;
      if (transposes && pad.row.to_step == pad.width)
        return outlet.WriteDownwards(corner, sweep.to_step, sweep.count, bytes, compose);
      outlet.Write(corner, sweep.to_step, sweep.count, bytes, compose);
    };
    ForEachSweep(pad.loops, rows, Resolve(addresses, pad.from),
                 Resolve(addresses, pad.to) + columns.begin * pad.row.to_step, write);
  });
  return shuffles ? "shuffle" : transposes ? "transpose and tile" : "copy and tile";
}

}  // namespace foothill::cpu
