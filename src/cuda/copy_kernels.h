// The kernels that move and convert. Each has a `count` of items, and does item i when it is called with it.
#pragma once

#include "core/convert.h"
#include "cuda/indexing.h"

namespace foothill::cuda {

struct Ends {
  const Byte* from;
  Byte* to;  // Null if the item is left out.
};

// Copies a word for each item, from and to where the map says. Neighbouring items are neighbours in the
// output.
template <class Map>
struct CopyWords {
  using Int = typename Map::Int;
  static constexpr int kItems = 4;

  // Does the items `apart` from each other from `first` on. All loads come before the stores, so they
  // overlap.
  FH_DEVICE void operator()(int64_t first, int apart) const {
    std::array<Ends, kItems> ends;
    FH_UNROLL
    for (int k = 0; k < kItems; ++k)
      ends[k] = first + k * apart < count ? map(static_cast<Int>(first + k * apart)) : Ends{};
    WithWord(word, [&](auto zero) {
      using Word = decltype(zero);
      std::array<Word, kItems> words;
      FH_UNROLL
      for (int k = 0; k < kItems; ++k)
        words[k] = ends[k].to == nullptr ? zero : *reinterpret_cast<const Word*>(ends[k].from);
      FH_UNROLL
      for (int k = 0; k < kItems; ++k) {
        if (ends[k].to != nullptr) *reinterpret_cast<Word*>(ends[k].to) = words[k];
      }
    });
  }

  int64_t count;
  int word;
  Map map;
};

// The plan's constant, as often as it fits.
struct alignas(16) Pattern {
  std::array<Byte, kMaxWidth> bytes;
};

template <class I>
struct MoveMap {
  using Int = I;
  FH_DEVICE Ends operator()(Int item) const {
    const Offsets<Int> at = nest.Take(item);
    return {from == nullptr ? &pattern.bytes[at.from % kMaxWidth] : from + at.from, to + at.to};
  }

  const Byte* from;  // Null for the pattern.
  Byte* to;
  Pattern pattern;
  Indexer<Int> nest;
};

template <class I>
struct PadMap {
  using Int = I;
  struct Piece {
    Int end;
    Int first;  // The offset that column 0 would read.
    Int step;
    bool constant;
  };

  FH_DEVICE Ends operator()(Int item) const {
    const Int byte = cell_words.TakeRemainder(item) * word;
    const Int column = length.TakeRemainder(item);
    const Offsets<Int> row = rows.Take(item);
    const Piece& piece = pieces[column < pieces[0].end ? 0 : column < pieces[1].end ? 1 : 2];
    return {piece.constant ? &pattern.bytes[byte]
                           : from + (row.from + (piece.first + column * piece.step) + byte),
            to + (row.to + column * to_step + byte)};
  }

  const Byte* from;
  Byte* to;
  Pattern pattern;
  Int word;
  Int to_step;
  Divisor<Int> cell_words;
  Divisor<Int> length;
  std::array<Piece, 3> pieces;
  Indexer<Int> rows;
};

template <class I>
struct GatherMap {
  using Int = I;
  FH_DEVICE Ends operator()(Int item) const {
    const Offsets<Int> near = inner.Take(item);
    const Int pick = picks.TakeRemainder(item);
    const Offsets<Int> far = outer.Take(item);
    // It has been checked, but a faulty program may have changed it since.
    const int64_t index = indices[pick];
    if (index < 0 || index >= extent || (winners != nullptr && winners[index] != pick)) return {};
    const Offsets<Int> at = winners != nullptr ? Offsets<Int>{pick, static_cast<Int>(index)}
                                               : Offsets<Int>{static_cast<Int>(index), pick};
    return {from + (near.from + far.from + at.from * step.from), to + (near.to + far.to + at.to * step.to)};
  }

  const Byte* from;
  Byte* to;
  Integers indices;
  int64_t extent;
  const int64_t* winners;  // For a scatter, the last pick of each index. Null for a gather.
  Offsets<Int> step;
  Divisor<Int> picks;
  Indexer<Int> inner;
  Indexer<Int> outer;
};

// A table that travels in the parameters of its kernel, which hold 32 KB but are quicker when small.
inline constexpr int kFewStrips = 16;
inline constexpr int kManyStrips = 768;
struct Strip {
  const Byte* from;
  Byte* to;
  Offsets<int64_t> step;
  int64_t column;  // In words.
};

template <int kCapacity>
struct JoinMap {
  using Int = int64_t;
  FH_DEVICE Ends operator()(Int item) const {
    const Int column = row_words.TakeRemainder(item);
    int low = 0;
    for (int high = size; high - low > 1;) {
      const int middle = (low + high) / 2;
      if (strips[middle].column <= column) {
        low = middle;
      } else {
        high = middle;
      }
    }
    const Strip& strip = strips[low];
    const Int byte = (column - strip.column) * word;
    return {strip.from + item * strip.step.from + byte, strip.to + item * strip.step.to + byte};
  }

  Int word;
  Divisor<Int> row_words;
  int size;
  std::array<Strip, kCapacity> strips;
};

// The lines of a Transpose: evenly spaced, or from a table.
struct SpacedLines {
  FH_DEVICE const Byte* operator[](int64_t line) const { return first + line * step; }
  const Byte* first;
  int64_t step;
};
inline constexpr int kMostListedLines = 3072;
using ListedLines = std::array<const Byte*, kMostListedLines>;

// Row i of the output is element i of each line. An item is a tile, which a whole block loads into shared
// memory along the lines and then stores along the rows.
template <class Lines>
struct Transpose {
  static constexpr int kSide = 32;
  // The spare column puts the words of a row in different banks.
  using Shared = std::array<uint64_t, kSide*(kSide + 1)>;

  FH_DEVICE void operator()(int64_t tile, bool stores, int thread, int threads, Shared& shared) const {
    const int64_t first_line = line_tiles.TakeRemainder(tile) * kSide;
    const int64_t first_row = row_tiles.TakeRemainder(tile) * kSide;
    const Offsets<int64_t> corner = batches.Take(tile);
    WithWord(word, [&](auto zero) {
      using Word = decltype(zero);
      if constexpr (sizeof(Word) <= sizeof(uint64_t)) {
        auto* square = reinterpret_cast<Word*>(shared.data());
        for (int cell = thread; cell < kSide * kSide; cell += threads) {
          const int line = stores ? cell % kSide : cell / kSide;
          const int row = stores ? cell / kSide : cell % kSide;
          if (first_line + line >= line_count || first_row + row >= row_count) continue;
          Word& held = square[line * (kSide + 1) + row];
          if (stores) {
            reinterpret_cast<Word*>(to + corner.to + (first_row + row) * to_step)[first_line + line] = held;
          } else {
            held = reinterpret_cast<const Word*>(lines[first_line + line] + corner.from)[first_row + row];
          }
        }
      }
    });
  }

  int64_t count;
  int word;
  Byte* to;
  int64_t to_step;
  int64_t line_count;
  int64_t row_count;
  Divisor<int64_t> line_tiles;
  Divisor<int64_t> row_tiles;
  Indexer<int64_t> batches;
  Lines lines;
};

// The pair of types is the same for every thread, so choosing it does not make a warp diverge.
struct ConvertElements {
  FH_DEVICE void operator()(int64_t item) const {
    const Offsets<int64_t> at = nest.Take(item);
    WithElementType(from_type, [&](auto source) {
      const auto value = LoadValue<decltype(source)>(from + at.from);
      WithElementType(to_type,
                      [&](auto target) { StoreValue(Convert<decltype(target)>(value), to + at.to); });
    });
  }

  int64_t count;
  const Byte* from;
  Byte* to;
  DType from_type;
  DType to_type;
  Indexer<int64_t> nest;
};

}  // namespace foothill::cuda
