// The kernel that copies words, and the maps that make a move, a pad, a join or a gather of it.
#pragma once

#include "backends/cuda/kernels/nest.h"
#include "backends/cuda/kernels/words.h"

namespace foothill::cuda {

template <class Word>
struct Ends {
  const Word* from;
  Word* to;  // Null if the word is left out.
};

// Copies the words from number `first` to `last`, each from and to where the map says. Neighbouring words are
// neighbours in the output. Maps count in words, so that 32 bits reach further.
template <class Map>
struct CopyWords {
  using Int = typename Map::Int;

  // A thread loads all of its words before it stores any, so that the loads overlap.
  static constexpr int WordsPerThread(int bytes, bool packed) {
    return bytes == 16 ? 4 : packed && bytes <= 2 ? 16 : 8;
  }

  BlockShape Shape() const { return {}; }

  FH_DEVICE void operator()(auto& block, int64_t item) const {
    block.Each([&](int thread) {
      WithWord(word, [&]<class Word>(Word) {
        if constexpr (sizeof(Int) == 4 && sizeof(Word) < 16) {
          if (packed != nullptr) return Copy<Word, 16 / sizeof(Word)>(static_cast<Int>(item), thread);
        }
        Copy<Word, 1>(static_cast<Int>(item), thread);
      });
    });
  }

  // Each store is of kPack words.
  template <class Word, int kPack>
  FH_DEVICE void Copy(Int item, int thread) const {
    constexpr int kWords = WordsPerThread(sizeof(Word), kPack > 1);
    const auto start = [&](int store) {
      return first + item * (kThreads * kWords) + (store * kThreads + thread) * kPack;
    };
    std::array<Int, kWords> numbers;
    FH_UNROLL
    for (int k = 0; k < kWords; ++k)
      numbers[k] = std::min<Int>(start(k / kPack), last - (kPack - 1)) + k % kPack;
    std::array<Ends<Word>, kWords> ends;
    map.Find(numbers, ends);
    std::array<Vector<Word, kPack>, kWords / kPack> stores;
    FH_UNROLL
    for (int k = 0; k < kWords; ++k) stores[k / kPack].items[k % kPack] = *ends[k].from;
    FH_UNROLL
    for (int s = 0; s < kWords / kPack; ++s) {
      Word* to = kPack > 1 ? reinterpret_cast<Word*>(packed) + start(s) : ends[s].to;
      if (start(s) <= last && to != nullptr) *reinterpret_cast<Vector<Word, kPack>*>(to) = stores[s];
    }
  }

  int64_t count;
  Int first;
  Int last;
  int word;
  Byte* packed;  // If not null, the output is dense from here, and is written 16 bytes at a time.
  Map map;
};

// The plan's constant, as often as it fits.
using Pattern = Vector<Byte, kMaxWidth>;

template <class I>
struct MoveMap {
  using Int = I;

  template <class Word, size_t kCount>
  FH_DEVICE void Find(const std::array<Int, kCount>& numbers, std::array<Ends<Word>, kCount>& ends) const {
    const auto* source = reinterpret_cast<const Word*>(from != nullptr ? from : pattern.items.data());
    const auto reads = from_nest(numbers);
    const auto writes = to_nest(numbers);
    FH_UNROLL
    for (size_t k = 0; k < kCount; ++k)
      ends[k] = {source + reads[k], reinterpret_cast<Word*>(to) + writes[k]};
  }

  const Byte* from;  // Null for the pattern.
  Byte* to;
  Pattern pattern;
  Nest<Int> from_nest;
  Nest<Int> to_nest;
};

// Where each column of a padded row is in the source's row.
template <class Int>
struct Columns {
  struct Piece {
    Int end;
    Int first;  // The offset that column 0 would have.
    Int step;
  };

  FH_DEVICE Int operator()(Int column) const {
    const auto in = [column](const Piece& piece) { return WrappingMulAdd(piece.first, column, piece.step); };
    return column < pieces[0].end ? in(pieces[0]) : column < pieces[1].end ? in(pieces[1]) : in(pieces[2]);
  }

  std::array<Piece, 3> pieces;
};

template <class I>
struct PadMap {
  using Int = I;
  static constexpr Int kConstant = std::numeric_limits<Int>::min();  // As the offset of a column.

  template <class Word, size_t kCount>
  FH_DEVICE void Find(const std::array<Int, kCount>& numbers, std::array<Ends<Word>, kCount>& ends) const {
    std::array<Int, kCount> rows = numbers;
    std::array<Int, kCount> offsets;
    FH_UNROLL
    for (size_t k = 0; k < kCount; ++k) offsets[k] = columns(length.TakeRemainder(rows[k]));
    rows = from_rows(rows);
    const auto writes = to_nest(numbers);
    FH_UNROLL
    for (size_t k = 0; k < kCount; ++k)
      ends[k] = {offsets[k] == kConstant ? reinterpret_cast<const Word*>(&constant)
                                         : reinterpret_cast<const Word*>(from) + (rows[k] + offsets[k]),
                 reinterpret_cast<Word*>(to) + writes[k]};
  }

  const Byte* from;
  Byte* to;
  Pattern constant;
  Divisor<Int> length;
  Columns<Int> columns;
  Nest<Int> from_rows;
  Nest<Int> to_nest;
};

// The nests leave out the step of the indexed side along the picks.
template <class I>
struct GatherMap {
  using Int = I;

  template <class Word, size_t kCount>
  FH_DEVICE void Find(const std::array<Int, kCount>& numbers, std::array<Ends<Word>, kCount>& ends) const {
    const auto reads = from_nest(numbers);
    const auto writes = to_nest(numbers);
    const auto picks = pick_nest(numbers);
    FH_UNROLL
    for (size_t k = 0; k < kCount; ++k) {
      // It has been checked, but a faulty program may have changed it since.
      const auto index = static_cast<Int>(std::min<uint64_t>(indices[picks[k]], extent - 1));
      ends[k] = {reinterpret_cast<const Word*>(from) + (reads[k] + index * from_step),
                 reinterpret_cast<Word*>(to) + (writes[k] + index * to_step)};
      if (winners != nullptr && winners[index] != picks[k]) ends[k].to = nullptr;
    }
  }

  const Byte* from;
  Byte* to;
  Integers indices;
  int64_t extent;
  const int64_t* winners;  // For a scatter, the last pick of each index. Null for a gather.
  Int from_step;
  Int to_step;
  Nest<Int> from_nest;
  Nest<Int> to_nest;
  Nest<Int> pick_nest;
};

// The table travels in the parameters of its kernel, which hold 32 KB but are quicker when small.
inline constexpr int kFewStrips = 16;
inline constexpr int kManyStrips = 768;

template <int kCapacity>
struct JoinMap {
  using Int = int32_t;
  struct Strip {
    const Byte* from;
    Byte* to;
    Int from_step;
    Int to_step;
    Int column;
  };

  template <class Word, size_t kCount>
  FH_DEVICE void Find(const std::array<Int, kCount>& numbers, std::array<Ends<Word>, kCount>& ends) const {
    std::array<Int, kCount> rows = numbers;
    std::array<Int, kCount> columns;
    std::array<Int, kCount> found;
    FH_UNROLL
    for (size_t k = 0; k < kCount; ++k) {
      found[k] = row_words.TakeRemainder(rows[k]);
      columns[k] = strip_words.TakeRemainder(found[k]);
    }
    for (int stride = first_stride; stride > 0; stride /= 2) {
      FH_UNROLL
      for (size_t k = 0; k < kCount; ++k) {
        const int next = std::min(found[k] + stride, size - 1);
        found[k] = strips[next].column <= columns[k] ? next : found[k];
      }
    }
    if (first_stride > 0) {
      FH_UNROLL
      for (size_t k = 0; k < kCount; ++k) columns[k] -= strips[found[k]].column;
    }
    FH_UNROLL
    for (size_t k = 0; k < kCount; ++k) {
      const Strip& strip = strips[found[k]];
      ends[k] = {reinterpret_cast<const Word*>(strip.from) + (rows[k] * strip.from_step + columns[k]),
                 reinterpret_cast<Word*>(strip.to) + (rows[k] * strip.to_step + columns[k])};
    }
  }

  Divisor<Int> row_words;
  // If the strips are equal, a division finds the right one. If not, this is the whole row, and a binary
  // search starts with `first_stride`.
  Divisor<Int> strip_words;
  int first_stride;
  int size;
  std::array<Strip, kCapacity> strips;
};

}  // namespace foothill::cuda
