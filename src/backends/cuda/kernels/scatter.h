// A Scatter's positions are sorted by where they go. Then one thread takes all that meet at an element, in
// order, so the result is the CPU's in every bit.
#pragma once

#include "backends/cuda/kernels/sort.h"

namespace foothill::cuda {

// Where in the table each position goes.
struct Targets {
  // From the table's lowest byte. It is `nowhere` if the condition fails.
  FH_DEVICE int64_t Of(int64_t position) const {
    return conditions != nullptr && conditions[position] == 0 ? nowhere
                                                              : offsets[position] + table(position) - lowest;
  }

  // As a key.
  FH_DEVICE __uint128_t operator()(int64_t position) const { return Of(position) >> idle_bits; }

  const int64_t* offsets;
  const Byte* conditions;
  int64_t lowest;
  int64_t nowhere;
  int idle_bits;  // They are 0 in every target.
  Nest<int64_t> table;
};

// The loops on which no target depends are not sorted. An item is a word of those, at one of the sorted
// positions.
struct CombineSorted {
  FH_DEVICE void operator()(int64_t entry) const {
    const int64_t word_number = words_each.TakeRemainder(entry);
    const int64_t target = targets.Of(order[entry]);
    const auto meets = [&](int64_t other) {
      return order.words != nullptr && 0 <= other && other < entries && targets.Of(order[other]) == target;
    };
    // The first of those that meet adds them all. To replace, the last is enough.
    if (target == targets.nowhere || meets(adds ? entry - 1 : entry + 1)) return;
    const Byte* source = values + value_words(word_number);
    Byte* at = table + target + table_words(word_number);
    if (!adds)
      return WithWord(word, [&]<class Word>(Word) {
        StoreValue(LoadValue<Word>(source + value_positions(order[entry])), at);
      });

    const auto add = [&]<class T, size_t kCount>(Vector<T, kCount> sums) {
      sums = LoadValue<decltype(sums)>(at);
      do {
        const auto terms = LoadValue<decltype(sums)>(source + value_positions(order[entry]));
        FH_UNROLL
        for (size_t k = 0; k < kCount; ++k) sums.items[k] = AddElements(sums.items[k], terms.items[k]);
      } while (meets(++entry));
      StoreValue(sums, at);
    };
    WithElementType(dtype, [&]<class T>(T) {
      if constexpr (kAddsVectors<T>) {
        if (word == 16) return add(Vector<T, 16 / sizeof(T)>{});
      }
      add(Vector<T, 1>{});
    });
  }

  template <class T>
  static constexpr bool kAddsVectors =
      std::same_as<T, float> || std::same_as<T, Float16> || std::same_as<T, BFloat16>;

  int64_t count;
  int64_t entries;
  Order order;
  bool adds;
  DType dtype;
  int word;
  const Byte* values;
  Byte* table;  // Its lowest byte.
  Divisor<int64_t> words_each;
  Targets targets;
  Nest<int64_t> value_positions;
  Nest<int64_t> value_words;
  Nest<int64_t> table_words;
};

}  // namespace foothill::cuda
