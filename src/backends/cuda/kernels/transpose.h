#pragma once

#include "backends/cuda/kernels/copy.h"

namespace foothill::cuda {

// The lines of a Transpose: of one tensor, which may be padded, or from a table.
struct SpacedLines {
  FH_DEVICE const Byte* operator[](int64_t line) const { return first + offsets(line); }

  const Byte* first;
  Columns<int64_t> offsets;
};
inline constexpr size_t kFewLines = 128;
inline constexpr size_t kManyLines = 3072;
template <size_t kCapacity>
using ListedLines = std::array<const Byte*, kCapacity>;

// Row i of the output is element i of each line. An item is a tile, which a block loads into shared memory
// along the lines and then stores along the rows.
template <class Lines>
struct Transpose {
  static constexpr int kSide = 64;
  static constexpr int kWordsPerThread = kSide * kSide / kThreads;
  // The spare bytes put the words of a row in different banks.
  static constexpr int Pitch(int bytes) { return kSide + (bytes < 4 ? 4 / bytes : 1); }

  BlockShape Shape() const { return {kThreads, kSide * Pitch(word) * word}; }

  FH_DEVICE void operator()(auto& block, int64_t tile) const {
    const int64_t first_line = line_tiles.TakeRemainder(tile) * kSide;
    const int64_t first_row = row_tiles.TakeRemainder(tile) * kSide;
    const auto tile_lines = static_cast<int>(std::min<int64_t>(line_count - first_line, kSide));
    const auto tile_rows = static_cast<int>(std::min<int64_t>(row_count - first_row, kSide));
    const int64_t source = from_batches(tile) + first_row * word;
    Byte* corner = to + to_batches(tile) + first_row * to_step + first_line * word;
    WithWord<uint64_t>(word, [&]<class Word>(Word) {
      auto* square = reinterpret_cast<Word*>(block.shared());
      block.Each([&](int thread) {
        const int row = thread % kSide;
        const auto line = [thread](int k) { return thread / kSide + k * (kThreads / kSide); };
        std::array<Word, kWordsPerThread> words{};
        FH_UNROLL
        for (int k = 0; k < kWordsPerThread; ++k) {
          if (row < tile_rows && line(k) < tile_lines)
            words[k] = reinterpret_cast<const Word*>(lines[first_line + line(k)] + source)[row];
        }
        FH_UNROLL
        for (int k = 0; k < kWordsPerThread; ++k) square[line(k) * Pitch(sizeof(Word)) + row] = words[k];
      });
      block.Sync();
      block.Each([&](int thread) {
        FH_UNROLL
        for (int k = 0; k < kWordsPerThread; ++k) {
          int row = thread + k * kThreads;
          const int line = row_words.TakeRemainder(row);
          if (row < tile_rows && line < tile_lines)
            reinterpret_cast<Word*>(corner + row * to_step)[line] = square[line * Pitch(sizeof(Word)) + row];
        }
      });
    });
  }

  int64_t count;
  int word;
  Byte* to;
  int64_t to_step;
  int64_t line_count;
  int64_t row_count;
  Divisor<int> row_words;  // Of a whole tile.
  Divisor<int64_t> line_tiles;
  Divisor<int64_t> row_tiles;
  Nest<int64_t> from_batches;
  Nest<int64_t> to_batches;
  Lines lines;
};

}  // namespace foothill::cuda
