// Turns a graph of values into the steps of a plan. Only here is it decided which values get memory and
// where, and which are computed inside the programs of others.
#pragma once

#include <vector>

#include "core/small_vector.h"
#include "graph/value.h"
#include "plan/plan.h"

namespace foothill::compiler {

// What a call wants done. Every input is read as it was before the call, whatever is written.
struct Goals {
  struct Output {
    View to;             // It is not empty, and no other output has its slot.
    graph::Value value;  // With the same shape and dtype.
  };

  SmallVector<Output, 2> outputs;
  std::vector<graph::Value> checks;  // These are computed for the sake of their bad data alone.
  graph::Value late_extent;          // Missing, or one int64 for Plan::late_extent.
};

void Compile(Goals& goals, Plan& plan);

}  // namespace foothill::compiler
