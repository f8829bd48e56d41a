// The bytes that a plan reads and writes. Whatever must know them for every operator starts here.
#pragma once

#include <vector>

#include "core/region.h"
#include "plan/plan.h"

namespace foothill {

struct Access {
  int slot;
  Region region;  // As offsets from the address of the slot.
  bool writes;
  bool certain = true;  // False if data on the device picks the bytes of the region that are used.

  // The region as addresses.
  Region Located(Addresses addresses) const {
    Region located = region;
    located.start += reinterpret_cast<intptr_t>(addresses[slot]);
    return located;
  }
};

// The two sides of a walk, with `width` bytes at each iteration.
Access Reads(const Walk& walk, int64_t width);
Access Writes(const Walk& walk, int64_t width);

// In the order of the steps; within a step, each read comes before the write that it feeds.
std::vector<Access> Footprint(const Plan& plan);

}  // namespace foothill
