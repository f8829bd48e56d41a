// The operands of a step that takes whole arrays, each of which is a strided view.
#pragma once

#include <vector>

#include "plan/step.h"

namespace foothill {

struct Arrays {
  void ForEachOperand(const OperandVisitor& visit);
  int64_t written_bytes() const;
  std::string Details() const;

  // A view of rank 0 stands for one that is left out. No other is empty.
  bool Has(size_t which) const { return which < views.size() && views[which].rank() > 0; }

  std::vector<View> views;  // On the heap, since the largest step decides the size of every plan.
  size_t inputs = 0;        // The first so many are read, and the rest are written.
};

// Its place, dtype and shape.
std::string Describe(const View& view);

}  // namespace foothill
