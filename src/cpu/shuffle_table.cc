#include "cpu/shuffle_table.h"

#include <numeric>

#include "core/integers.h"
#include "cpu/kernels/kernels.h"

namespace foothill::cpu {
namespace {

struct Window {
  int16_t low;
  int16_t high;
};

Window WindowOf(const int16_t* sources, int64_t count) {
  Window window{sources[0], sources[0]};
  for (int64_t i = 0; i < count; ++i) {
    window = {std::min(window.low, sources[i]), std::max(window.high, sources[i])};
  }
  return window;
}

// Enough rows to load a vector from and to hide the loop's cost; if that is few enough, whole vectors of
// them.
int64_t GroupRows(int64_t from_bytes, int64_t to_bytes, int64_t vector) {
  constexpr int64_t kLeastGroupBytes = 256;
  const int64_t least = std::max(CeilDiv(vector, from_bytes), CeilDiv(kLeastGroupBytes, to_bytes));
  const int64_t whole = RoundUp(least, vector / std::gcd(to_bytes, vector));
  return whole * to_bytes <= ShuffleTable::kMaxGroupBytes / 2 ? whole : least;
}

}  // namespace

bool ShuffleTable::Build(const RowMap& map, int64_t row_begin, const Loop& rows) {
  constexpr int64_t kLeastGroups = 4;
  const int64_t vector = ShuffleBytes();
  const int64_t from_step = rows.from_step;
  const int64_t from_bytes = std::abs(from_step);
  const int64_t to_bytes = rows.to_step;
  group = {GroupRows(from_bytes, to_bytes, vector), from_step, to_bytes};
  const int64_t bytes = group.count * to_bytes;
  if (std::max(bytes, group.count * from_bytes) > kMaxGroupBytes || rows.count < kLeastGroups * group.count)
    return false;

  // Doubling fills the group's map in a few long loops.
  std::array<int16_t, kMaxGroupBytes> sources;
  std::ranges::copy(map, sources.begin());
  for (int64_t done = to_bytes; done < bytes; done *= 2) {
    const auto shift = static_cast<int16_t>(done / to_bytes * from_step);
    const int64_t count = std::min(done, bytes - done);
    for (int64_t i = 0; i < count; ++i) sources[done + i] = static_cast<int16_t>(sources[i] + shift);
  }

  // A vector yields as many bytes as one load can reach. The next one overwrites the rest of its store.
  const int64_t source_end = row_begin + from_bytes + std::max<int64_t>(from_step, 0) * (group.count - 1);
  const int64_t most_vectors = std::min<int64_t>(3 * CeilDiv(bytes, vector), std::ssize(lanes) / vector);
  vectors = {};
  for (int64_t to = 0; to < bytes;) {
    if (std::ssize(vectors) == most_vectors) return false;
    int64_t count = std::min(vector, bytes - to);
    Window window = WindowOf(&sources[to], count);
    while (window.high - window.low >= vector) {
      count -= CeilDiv(count, 8);
      window = WindowOf(&sources[to], count);
    }
    const auto from = static_cast<int16_t>(std::min<int64_t>(window.low, source_end - vector));
    uint8_t* permutation = &lanes[vectors.size() * vector];
    for (int64_t i = 0; i < count; ++i) permutation[i] = static_cast<uint8_t>(sources[to + i] - from);
    std::fill(permutation + count, permutation + vector, 0);
    vectors.push_back({from, static_cast<int16_t>(to)});
    to += count;
  }
  return true;
}

}  // namespace foothill::cpu
