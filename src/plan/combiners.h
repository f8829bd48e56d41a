// How values are summed, multiplied, compared and sorted. Like the primitives, each rule is written once for
// every back end.
#pragma once

#include <variant>

#include "plan/primitives.h"

namespace foothill {

// An accumulator starts empty. It takes values one by one, or all that another has taken.

// Integers wrap round, and floats are summed as doubles. Doubles and complex numbers keep what each addition
// loses.
template <class T>
struct Summer {
  using Value = T;
  using Wide = std::conditional_t<std::same_as<T, float>, double, T>;
  static constexpr bool kCompensates = primitives::Inexact<T> && !std::same_as<T, float>;

  constexpr void Take(Wide value, int64_t /*position*/) {
    const Wide sum = primitives::Add::Of(parts[0], value);
    if constexpr (kCompensates) {
      const Wide taken = sum - parts[0];
      parts[1] += (parts[0] - (sum - taken)) + (value - taken);
    }
    parts[0] = sum;
  }

  constexpr void Merge(const Summer& other) {
    Take(other.parts[0], 0);
    if constexpr (kCompensates) parts[1] += other.parts[1];
  }

  constexpr T Result() const {
    // What an infinite sum has lost is NaN.
    if constexpr (kCompensates) return parts[1] == parts[1] ? parts[0] + parts[1] : parts[0];
    return static_cast<T>(parts[0]);
  }

  std::array<Wide, kCompensates ? 2 : 1> parts{};
};

// Integers wrap round, and floats are multiplied as doubles.
template <class T>
struct Multiplier {
  using Value = T;
  using Wide = std::conditional_t<std::same_as<T, float>, double, T>;

  constexpr void Take(Wide value, int64_t /*position*/) {
    product = primitives::Multiply::Of(product, value);
  }
  constexpr void Merge(const Multiplier& other) { Take(other.product, 0); }
  constexpr T Result() const { return static_cast<T>(product); }

  Wide product = 1;
};

template <class T>
inline constexpr T kLeastValue = std::floating_point<T> ? -std::numeric_limits<T>::infinity()
                                                        : std::numeric_limits<T>::min();

// NaN is the greatest value.
template <class T>
constexpr bool Beats(T value, T best) {
  return (value > best) | ((value != value) & (best == best));
}

template <class T>
struct Maximizer {
  using Value = T;

  constexpr void Take(T value, int64_t /*position*/) { best = primitives::Maximum::Of(value, best); }
  constexpr void Merge(const Maximizer& other) { Take(other.best, 0); }
  constexpr T Result() const { return best; }

  T best = kLeastValue<T>;
};

// Finds the first of the greatest values. It must take them in the order of their positions.
template <class T>
struct MaxFinder {
  using Value = T;

  constexpr void Take(T value, int64_t position) {
    const bool wins = Beats(value, best);
    best = wins ? value : best;
    index = wins ? position : index;
  }

  constexpr void Merge(const MaxFinder& other) {
    if (other.index < index ? !Beats(best, other.best) : Beats(other.best, best)) *this = other;
  }

  constexpr int64_t Result() const { return index; }

  int64_t index = 0;
  T best = kLeastValue<T>;
  // A GPU moves the whole as bits, so none may be undefined.
  [[no_unique_address]] std::conditional_t<sizeof(T) == 4, uint32_t, std::monostate> padding{};
};

// What a Scatter makes of an element and a value. Each sum is rounded to the element's type, as in PyTorch.
template <class T>
constexpr T AddElements(T a, T b) {
  if constexpr (IsComplex<T>) {
    return {AddElements(a.real, b.real), AddElements(a.imaginary, b.imaginary)};
  } else {
    using Wide =
        std::conditional_t<IsSmallFloat<T>, float, std::conditional_t<std::floating_point<T>, T, uint64_t>>;
    return Convert<T>(Convert<Wide>(a) + Convert<Wide>(b));
  }
}

// An unsigned integer of the same width that is ordered as the value is.
template <class T, class Key = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>>
constexpr Key SortKey(T value) {
  constexpr Key kSign = Key{1} << (8 * sizeof(Key) - 1);
  if constexpr (std::integral<T>) {
    return static_cast<Key>(value) ^ (std::is_signed_v<T> ? kSign : 0);
  } else {
    // Adding 0 makes the two zeros one.
    const auto bits = std::bit_cast<Key>(value + 0);
    return value != value ? ~Key{0} : bits ^ ((bits & kSign) != 0 ? ~Key{0} : kSign);
  }
}

}  // namespace foothill
