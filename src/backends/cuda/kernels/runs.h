// The three kernels of a Runs step. The counts are cut into tiles, and only the sum of each is kept between
// them.
#pragma once

#include "backends/cuda/kernels/nest.h"
#include "backends/cuda/kernels/status.h"
#include "backends/cuda/kernels/words.h"

namespace foothill::cuda {

// One that overflows stays at 2^63, which is negative as an int64.
struct CountSum {
  static constexpr uint64_t kOverflow = uint64_t{1} << 63;
  constexpr void Merge(const CountSum& other) {
    value = other.value >= kOverflow - value ? kOverflow : value + other.value;
  }

  uint64_t value = 0;
};

struct TiledCounts {
  static constexpr int kPerThread = 8;
  static constexpr int kPerTile = kPerThread * kThreads;

  FH_DEVICE int64_t operator[](int64_t i) const { return i < size ? counts[i] : 0; }

  Integers counts;
  int64_t size;
  int64_t tiles;
  uint64_t* sums;  // Of each tile. ScanTiles adds those of the tiles before it.
};

struct SumTiles {
  BlockShape Shape() const { return {}; }

  FH_DEVICE void operator()(auto& block, int64_t tile) const {
    const auto give = [&](int thread) {
      const auto position = [&](int k) { return tile * TiledCounts::kPerTile + k * kThreads + thread; };
      std::array<int64_t, TiledCounts::kPerThread> some;
      FH_UNROLL
      for (int k = 0; k < TiledCounts::kPerThread; ++k) some[k] = counts[position(k)];
      CountSum sum;
      FH_UNROLL
      for (int k = 0; k < TiledCounts::kPerThread; ++k) {
        if (some[k] < 0) {
          guard.Suspect(position(k), counts.size);
        } else {
          sum.Merge({static_cast<uint64_t>(some[k])});
        }
      }
      return sum;
    };
    block.Reduce(kThreads, give, [&](int thread, CountSum total) {
      if (thread == 0) counts.sums[tile] = total.value;
    });
  }

  int64_t count;
  Guard guard;
  TiledCounts counts;
};

// One block, which also reports a negative count or a wrong total.
struct ScanTiles {
  BlockShape Shape() const { return {kMostThreads}; }

  FH_DEVICE void operator()(auto& block, int64_t /*only*/) const {
    const int64_t share = (counts.tiles + kMostThreads - 1) / kMostThreads;
    const auto end = [&](int thread) { return std::min(counts.tiles, (thread + 1) * share); };
    const auto give = [&](int thread) {
      CountSum sum;
      for (int64_t tile = thread * share; tile < end(thread); ++tile) sum.Merge({counts.sums[tile]});
      return sum;
    };
    block.Scan(kMostThreads, give, [&](int thread, CountSum sum, CountSum all) {
      for (int64_t tile = thread * share; tile < end(thread); ++tile) {
        sum.Merge({counts.sums[tile]});
        counts.sums[tile] = sum.value;
      }
      if (thread == 0) Judge(std::min<__uint128_t>(__uint128_t{all.value} * times, CountSum::kOverflow));
    });
  }

  FH_DEVICE void Judge(uint64_t sum) const {
    const int64_t bad = guard.TakeSuspect(counts.size);
    if (bad < counts.size) return guard.Fail({BadData::Kind::kCount, bad, counts[bad], total});
    if (sum != static_cast<uint64_t>(total))
      guard.Fail({BadData::Kind::kSum, 0, static_cast<int64_t>(sum), total});
  }

  int64_t count;
  Guard guard;
  TiledCounts counts;
  int64_t times;  // A count that is broadcast may stand for many.
  int64_t total;
};

// The output is cut where a tile ends, and after each kPart of elements. An item is one of those pieces, so
// the work is even however the counts lie.
struct ExpandRuns {
  static constexpr int kPart = 16384;

  BlockShape Shape() const { return {kThreads, TiledCounts::kPerTile * sizeof(int)}; }

  FH_DEVICE void operator()(auto& block, int64_t piece) const {
    int64_t tile = 0;
    for (int64_t last = counts.tiles - 1; tile < last;) {
      const int64_t middle = (tile + last) / 2;
      if (middle + End(middle) / kPart < piece) {
        tile = middle + 1;
      } else {
        last = middle;
      }
    }
    // From here on, positions count from the start of the part.
    const int64_t origin = (piece - tile) * kPart;
    const auto in_part = [origin](int64_t position) {
      return static_cast<int>(std::clamp<int64_t>(position - origin, 0, +kPart));
    };
    const int64_t start = tile > 0 ? End(tile - 1) : 0;
    const int begin = in_part(start);
    const int end = in_part(End(tile));
    if (begin == end) return;

    int* ends = reinterpret_cast<int*>(block.shared());
    auto own = block.Own(std::array<uint64_t, TiledCounts::kPerThread>{});
    const auto give = [&](int thread) {
      uint64_t sum = 0;
      FH_UNROLL
      for (int k = 0; k < TiledCounts::kPerThread; ++k)
        own[thread][k] = sum += counts[tile * TiledCounts::kPerTile + thread * TiledCounts::kPerThread + k];
      return CountSum{sum};
    };
    block.Scan(kThreads, give, [&](int thread, CountSum before, CountSum /*all*/) {
      FH_UNROLL
      for (int k = 0; k < TiledCounts::kPerThread; ++k)
        ends[thread * TiledCounts::kPerThread + k] =
            in_part(static_cast<int64_t>(start + before.value + own[thread][k]));
    });
    block.Sync();
    block.Each([&](int thread) {
      const auto write = [&](auto first) { Write(thread, ends, first, to + origin * to_step, begin, end); };
      width == 4 ? write(static_cast<uint32_t>(tile * TiledCounts::kPerTile))
                 : write(static_cast<uint64_t>(tile * TiledCounts::kPerTile));
    });
  }

  FH_DEVICE int64_t End(int64_t tile) const { return static_cast<int64_t>(counts.sums[tile]); }

  // A thread searches once for each 16 bytes.
  template <class Index>
  FH_DEVICE void Write(int thread, const int* ends, Index first, Byte* part, int begin, int end) const {
    constexpr int kPack = 16 / sizeof(Index);
    for (int position = (begin / kPack + thread) * kPack; position < end; position += kThreads * kPack) {
      int run = 0;
      FH_UNROLL
      for (int stride = TiledCounts::kPerTile / 2; stride > 0; stride /= 2)
        run += ends[run + stride - 1] <= position ? stride : 0;
      Vector<Index, kPack> indices;
      FH_UNROLL
      for (int k = 0; k < kPack; ++k) {
        while (k > 0 && run < TiledCounts::kPerTile - 1 && ends[run] <= position + k) ++run;
        indices.items[k] = first + run;
      }
      Byte* at = part + position * to_step;
      if (to_step == sizeof(Index) && IsAligned(at, 16) && begin <= position && position + kPack <= end) {
        *reinterpret_cast<Vector<Index, kPack>*>(at) = indices;
        continue;
      }
      FH_UNROLL
      for (int k = 0; k < kPack; ++k) {
        if (begin <= position + k && position + k < end) StoreValue(indices.items[k], at + k * to_step);
      }
    }
  }

  int64_t count;
  TiledCounts counts;
  Byte* to;
  int64_t to_step;
  int64_t width;
};

}  // namespace foothill::cuda
