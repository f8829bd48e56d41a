#pragma once

#include <cstdint>

namespace foothill {

// A count or an index that a step has found to be wrong.
struct BadData {
  enum class Kind : uint8_t { kCount, kSum, kIndex, kComputedIndex };

  // As an Error, in the same words on every back end.
  [[noreturn]] void Throw() const;

  Kind kind;
  int64_t position;
  int64_t value;  // A sum that overflows is negative.
  int64_t limit;  // The sum that is due, or the extent that is indexed.
};

}  // namespace foothill
