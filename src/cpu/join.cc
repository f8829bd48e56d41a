#include "cpu/steps.h"
#include "cpu/tiles.h"

namespace foothill::cpu {
namespace {

using Strip = Join::Strip;

// Whether each strip is one dense column of one width: then the join is a transpose.
bool IsTranspose(const Join& join) {
  const int64_t width = join.strips[0].bytes;
  constexpr size_t kManyStrips = 8;
  const bool pays = CanTranspose(join.rows, width) ||
                    (join.strips.size() >= kManyStrips && width < 4 * kCacheLine && join.rows > 1);
  return pays && std::ranges::all_of(join.strips, [&](const Strip& strip) {
           return strip.bytes == width && strip.from_step == width;
         });
}

void TransposeStrips(const Join& join, Addresses addresses, Traffic traffic) {
  const Strip& first = join.strips[0];
  const int64_t width = first.bytes;
  const Grid whole{join.rows, std::ssize(join.strips)};
  traffic.work *= 2;
  ForEachTile(
      whole, SquareTileOf(whole.columns, width), traffic, [&](Span rows, Span columns, Outlet& outlet) {
        FixedVector<const Byte*, kMaxTransposedLines> lines;
        for (int64_t i = columns.begin; i < columns.end; ++i) {
          lines.push_back(Resolve(addresses, join.strips[i].from) + rows.begin * width);
        }
        Byte* corner = Resolve(addresses, first.to) + rows.begin * first.to_step + columns.begin * width;
        outlet.WriteDownwards(corner, first.to_step, rows.size(), columns.size() * width,
                              [&](Byte* to, int64_t to_step) {
                                (CanTranspose(join.rows, width) ? Transpose : CopyLines)(
                                    {lines.begin(), lines.end()}, rows.size(), width, to, to_step);
                              });
      });
}

// Whether each strip is one column of a few that fill the rows of the source, and is written densely.
bool IsDeinterleave(const Join& join) {
  const Strip& first = join.strips[0];
  return CanDeinterleave(std::ssize(join.strips), join.rows, first.bytes) &&
         std::ranges::all_of(join.strips, [&](const Strip& strip) {
           return strip.bytes == first.bytes && strip.to_step == first.bytes &&
                  strip.from == first.from + strip.column && strip.from_step == join.row_bytes();
         });
}

void DeinterleaveStrips(const Join& join, Addresses addresses, const Traffic& traffic) {
  const Strip& first = join.strips[0];
  ForEachTile({join.rows, 1}, TileOf(1, join.row_bytes()), traffic,
              [&](Span rows, Span /*columns*/, Outlet& /*outlet*/) {
                FixedVector<Byte*, 4> lines;
                for (const Strip& strip : join.strips)
                  lines.push_back(Resolve(addresses, strip.to) + rows.begin * first.bytes);
                Deinterleave(Resolve(addresses, first.from) + rows.begin * first.from_step, rows.size(),
                             first.bytes, lines);
              });
}

// Calls visit(strip, part) for each strip that has a part in these columns.
template <class Visit>
void ForEachStrip(const Join& join, Span columns, Visit visit) {
  auto strip = std::ranges::upper_bound(join.strips, columns.begin, {}, &Strip::column) - 1;
  for (; strip != join.strips.end() && strip->column < columns.end; ++strip) {
    visit(*strip, Span{std::max<int64_t>(columns.begin - strip->column, 0),
                       std::min(columns.end - strip->column, strip->bytes)});
  }
}

void CopyStrips(const Join& join, Addresses addresses, Traffic traffic, bool whole_rows) {
  // Take enough rows of a narrow strip at a time for the prefetcher to catch on to it.
  constexpr int64_t kReadAtOnce = 8 * kKiB;
  const int64_t mean_bytes = join.row_bytes() / std::ssize(join.strips);
  const int64_t depth =
      std::clamp<int64_t>(kReadAtOnce / mean_bytes, 1, std::min(join.rows, kTileBytes / kLongRun));
  const Grid tile = TileOf(std::min(join.row_bytes(), RoundUp(kTileBytes / depth, kCacheLine)), 1);
  traffic.work = std::max(traffic.work, join.rows * std::ssize(join.strips) * kScalarCost);
  ForEachTile({join.rows, join.row_bytes()}, tile, traffic, [&](Span rows, Span columns, Outlet& outlet) {
    const auto source = [&](const Strip& strip, Span part) {
      return Resolve(addresses, strip.from) + rows.begin * strip.from_step + part.begin;
    };
    const auto target = [&](const Strip& strip, int64_t column) {
      return Resolve(addresses, strip.to) + rows.begin * strip.to_step + column;
    };
    if (whole_rows && mean_bytes < kLongRun) {
      const Strip& first = join.strips[0];
      outlet.Write(target(first, columns.begin), first.to_step, rows.size(), columns.size(),
                   [&](Byte* to, int64_t to_step) {
                     ForEachStrip(join, columns, [&](const Strip& strip, Span part) {
                       CopyRows(source(strip, part), to + (strip.column + part.begin - columns.begin),
                                {rows.size(), strip.from_step, to_step}, part.size());
                     });
                   });
    } else {
      ForEachStrip(join, columns, [&](const Strip& strip, Span part) {
        outlet.Copy(source(strip, part), target(strip, part.begin),
                    {rows.size(), strip.from_step, strip.to_step}, part.size());
      });
    }
  });
}

}  // namespace

const char* RunStep(const Join& join, Addresses addresses) {
  const int64_t bytes = join.rows * join.row_bytes();
  const Traffic traffic(bytes, bytes);
  const bool whole_rows = join.WritesWholeRows();
  if (whole_rows && IsTranspose(join)) {
    TransposeStrips(join, addresses, traffic);
    return "transpose";
  }
  if (IsDeinterleave(join)) {
    DeinterleaveStrips(join, addresses, traffic);
    return "transpose";
  }
  CopyStrips(join, addresses, traffic, whole_rows);
  return "copy";
}

}  // namespace foothill::cpu
