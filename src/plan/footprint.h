// The bytes that a plan reads and writes. Whatever must know them for every operator starts here.
#pragma once

#include <vector>

#include "core/region.h"
#include "plan/plan.h"

namespace foothill {

struct Access {
  static Access Of(const Operand& operand, size_t step = 0);

  int slot;
  Region region;  // As offsets from the address of the slot.
  bool writes;
  bool certain;  // These two are as for an Operand.
  bool pointwise;
  size_t step;

  // The region as addresses.
  Region Located(Addresses addresses) const {
    Region located = region;
    located.start += reinterpret_cast<intptr_t>(addresses[slot]);
    return located;
  }
};

// In the order of the steps; within a step, the reads come first.
std::vector<Access> Footprint(const Plan& plan);

}  // namespace foothill
