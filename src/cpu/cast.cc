#include "cpu/steps.h"
#include "cpu/tiles.h"

namespace foothill::cpu {

const char* RunStep(const Cast& cast, Addresses addresses) {
  // Strided elements pass through these many at a time, so that converters see only dense arrays.
  constexpr int64_t kBatch = 512;
  const int64_t from_width = Width(cast.from_type);
  const int64_t to_width = Width(cast.to_type);
  const Converter convert = FindConverter(cast.from_type, cast.to_type);

  Loops loops = cast.loops;
  const Loop columns = loops.empty() ? Loop{1, from_width, to_width} : loops.back();
  if (!loops.empty()) loops.pop_back();
  const int64_t count = Iterations(cast.loops);
  const bool dense_from = columns.from_step == from_width;
  const bool dense_to = columns.to_step == to_width;
  Traffic traffic(count * from_width, count * to_width);
  traffic.work += count * from_width;
  traffic.streams &= dense_to;

  const auto convert_row = [&](const Byte* from, Byte* to, int64_t length) {
    if (dense_from && dense_to) return convert(from, to, length);
    alignas(kCacheLine) std::array<Byte, kBatch * kMaxWidth> gathered;
    alignas(kCacheLine) std::array<Byte, kBatch * kMaxWidth> converted;
    for (int64_t done = 0; done < length; done += kBatch) {
      const int64_t batch = std::min(kBatch, length - done);
      const Byte* source = from + done * columns.from_step;
      Byte* target = to + done * columns.to_step;
      if (!dense_from) CopyRows(source, gathered.data(), {batch, columns.from_step, from_width}, from_width);
      convert(dense_from ? source : gathered.data(), dense_to ? target : converted.data(), batch);
      if (!dense_to) CopyRows(converted.data(), target, {batch, to_width, columns.to_step}, to_width);
    }
  };
  const Grid tile = TileOf(columns.count, to_width);
  ForEachTile({Iterations(loops), columns.count}, tile, traffic, [&](Span rows, Span part, Outlet& outlet) {
    const Byte* corner_from = Resolve(addresses, cast.from) + part.begin * columns.from_step;
    Byte* corner_to = Resolve(addresses, cast.to) + part.begin * columns.to_step;
    ForEachSweep(loops, rows, corner_from, corner_to, [&](const Byte* from, Byte* to, const Loop& sweep) {
      outlet.Write(to, sweep.to_step, sweep.count, part.size() * to_width,
                   [&](Byte* target, int64_t to_step) {
                     for (int64_t r = 0; r < sweep.count; ++r)
                       convert_row(from + r * sweep.from_step, target + r * to_step, part.size());
                   });
    });
  });
  return "convert";
}

}  // namespace foothill::cpu
