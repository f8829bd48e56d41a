// What is sorted is a word with a key above and a position below. So no two are equal, and any sort is
// stable.
#pragma once

#include "backends/cuda/kernels/nest.h"
#include "backends/cuda/kernels/words.h"
#include "plan/combiners.h"

namespace foothill::cuda {

// Positions in the order of their keys.
struct Order {
  FH_DEVICE int64_t operator[](int64_t i) const {
    return words != nullptr ? static_cast<int64_t>(words[i] & mask) : i;
  }

  const uint64_t* words;  // Null for 0, 1, 2 and so on.
  uint64_t mask;
};

// A key that does not fit beside the position is sorted in several rounds, from its low bits up.
template <class Keys>
struct MakeWords {
  FH_DEVICE void operator()(int64_t i) const {
    const int64_t position = order[i];
    words[i] = static_cast<uint64_t>(keys(position) >> bits_done) << position_bits | position;
  }

  int64_t count;
  Order order;
  int bits_done;
  int position_bits;
  uint64_t* words;
  Keys keys;
};

// A view of a Sort step.
struct Rows {
  FH_DEVICE Byte* At(int64_t row, int64_t column) const { return data + rows(row) + column * step; }

  Byte* data;
  int64_t step;
  Nest<int64_t> rows;
};

// As keys, its elements are ordered by their rows and then by their values.
struct SortedRows {
  FH_DEVICE uint64_t ValueKey(int64_t row, int64_t column) const {
    const Byte* at = from.At(row, column);
    const uint64_t key = WithElementType(dtype, [at]<class T>(T) -> uint64_t {
      if constexpr (IsComplex<T>) {
        return 0;
      } else {
        using Whole = std::conditional_t<std::same_as<T, uint32_t>, T, int32_t>;
        using Narrow = std::conditional_t<IsSmallFloat<T> || std::same_as<T, float>, float, Whole>;
        return SortKey(Convert<std::conditional_t<sizeof(T) == 8, T, Narrow>>(LoadValue<T>(at)));
      }
    });
    return (key ^ flip) >> idle_bits;
  }

  FH_DEVICE __uint128_t operator()(int64_t position) const {
    const int64_t column = length.TakeRemainder(position);
    return static_cast<__uint128_t>(position) << key_bits | ValueKey(position, column);
  }

  FH_DEVICE void Write(int64_t row, int64_t column, int64_t source) const {
    WithWord(width, [&]<class Word>(Word) {
      StoreValue(LoadValue<Word>(from.At(row, source)), values.At(row, column));
    });
    StoreValue(source, indices.At(row, column));
  }

  DType dtype;
  int width;
  int key_bits;
  int idle_bits;  // Below those. They order nothing.
  uint64_t flip;
  Divisor<int64_t> length;
  Rows from;
  Rows values;
  Rows indices;
};

struct WriteSorted {
  FH_DEVICE void operator()(int64_t position) const {
    int64_t row = position;
    const int64_t column = rows.length.TakeRemainder(row);
    rows.Write(row, column, order[position] - (position - column));
  }

  int64_t count;
  Order order;
  SortedRows rows;
};

// A bitonic sort in shared memory, for keys of 32 bits at most. An item is as many rows as fit.
struct SortShortRows {
  static constexpr int kWords = 2048;

  BlockShape Shape() const { return {kThreads, kWords * sizeof(uint64_t)}; }

  FH_DEVICE void operator()(auto& block, int64_t item) const {
    auto* words = reinterpret_cast<uint64_t*>(block.shared());
    const int padded = 1 << column_bits;
    const int64_t first_row = item * (kWords >> column_bits);
    const int used = static_cast<int>(std::min<int64_t>((row_count - first_row) << column_bits, +kWords));
    const auto for_each_word = [&](auto work) {
      block.Each([&](int thread) {
        for (int i = thread; i < used; i += kThreads)
          work(words[i], first_row + (i >> column_bits), i & (padded - 1));
      });
    };
    for_each_word([&](uint64_t& word, int64_t row, int column) {
      word = column < rows.length.value ? rows.ValueKey(row, column) << 32 | column : ~uint64_t{0};
    });
    for (int sorted = 1; sorted < padded; sorted *= 2) {
      for (int gap = sorted; gap > 0; gap /= 2) {
        block.Sync();
        block.Each([&](int thread) {
          for (int pair = thread; pair < used / 2; pair += kThreads) {
            const int low = pair + (pair & -gap);
            // Two sorted halves are first compared from their outer ends inwards.
            const int high = gap == sorted ? low ^ (2 * gap - 1) : low + gap;
            const uint64_t a = words[low];
            const uint64_t b = words[high];
            words[low] = std::min(a, b);
            words[high] = std::max(a, b);
          }
        });
      }
    }
    block.Sync();
    for_each_word([&](uint64_t word, int64_t row, int column) {
      if (column < rows.length.value) rows.Write(row, column, static_cast<uint32_t>(word));
    });
  }

  int64_t count;
  int64_t row_count;
  int column_bits;
  SortedRows rows;
};

}  // namespace foothill::cuda
