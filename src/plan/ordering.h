// The steps that put elements in order, or pick some of them.
#pragma once

#include "plan/arrays.h"

namespace foothill {

// Along the last axis. It is stable, and NaN is the greatest value. The results' rows may be shorter, and
// then hold the first of that order.
struct Sort : Arrays {
  static constexpr const char* kName = "sort";
  void ForEachOperand(const OperandVisitor& visit);
  Work work() const { return {written_bytes(), Amount(from().size(), 200)}; }
  bool CanFail() const { return false; }
  std::string Details() const { return (descends ? "down " : "up ") + Arrays::Details(); }

  const View& from() const { return views[0]; }
  const View& values() const { return views[1]; }
  const View& indices() const { return views[2]; }  // int64.

  bool descends;
};

// The stable order of the rows of a dense matrix, which are compared element by element, as a Sort compares.
// Its dtype is a real one that primitives compute in.
struct Lexsort : Arrays {
  static constexpr const char* kName = "lexsort";
  Work work() const { return {written_bytes(), Amount(order().size(), 1000) + Amount(rows().size(), 4)}; }
  bool CanFail() const { return false; }

  const View& rows() const { return views[0]; }
  const View& order() const { return views[1]; }  // Dense int64.
};

// Writes something for each element of a mask that is not zero, side by side. The rest of `kChosen` is left
// as it is.
struct Compress : Arrays {
  static constexpr const char* kName = "compress";
  void ForEachOperand(const OperandVisitor& visit);
  Work work() const { return {0, Amount(views[kMask].size(), 2 * views[kMask].width() + 8)}; }
  bool CanFail() const { return false; }

  enum Role : uint8_t {
    kMask,    // It has one axis, and a real dtype.
    kValues,  // Optional, and as long. Without them it writes each element's int64 coordinates.
    kChosen,  // Dense, with room for all.
    kCount,   // One int64.
  };

  Shape shape;           // That the coordinates are in.
  bool by_axis = false;  // Whether all those on one axis come together, and not those of one element.
};

}  // namespace foothill
