// Arguments for the arithmetic operators, which is all that each needs for the tests in arithmetic.cc.
#pragma once

#include "fuzz/trial.h"

namespace foothill::test {

struct Sampler {
  Sample (*make)(Choices& choose, const ops::Operator& op);
  // Whether the layout may decide the order of a sum, and so its last bits.
  bool sums = false;
};

// An elementwise operator needs no entry of its own.
Sampler SamplerOf(const ops::Operator& op);

}  // namespace foothill::test
