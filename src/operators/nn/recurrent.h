// The formulas of one direction of a recurrent layer. Values that have all steps are [steps, batch,
// features].
#pragma once

#include "operators/schema/tensor.h"

namespace foothill::ops {

// The weights have a row for each gate, in PyTorch's order. The biases may be missing.
struct Cell {
  int64_t size() const { return hidden_weight.extent(1); }

  Value input_weight;
  Value hidden_weight;
  Value input_bias;
  Value hidden_bias;
};

struct Sequence {
  int64_t steps() const { return x.extent(0); }
  // The step that comes n-th.
  int64_t StepAt(int64_t n) const { return is_reversed ? steps() - 1 - n : n; }
  Value Masked(const Value& all) const { return is_active ? Where(is_active, all, 0) : all; }

  Value x;
  Value is_active;  // Missing, or [steps, batch, 1]. Where it is not, a state stays as it is.
  bool is_reversed = false;
};

struct CellGradients {
  Cell cell;
  Value x;
  Value h;  // These two are of the first states.
  Value c;
};

// A step that is not active saves -1 as its output gate, since not every gradient is told of those.
struct LstmStates {
  Value h, c, input, forget, candidate, output, tanh_c;
};
// One step, from the sums that go into the gates. Its gradients are those of the sums, and of c.
LstmStates LstmStep(const Value& sums, const Value& c);
std::pair<Value, Value> LstmStepBackward(const LstmStates& step, const Value& c, const Value& dh,
                                         const Value& dc);
LstmStates Lstm(const Cell& cell, const Sequence& sequence, const Value& h, const Value& c);
CellGradients LstmBackward(const Cell& cell, const Sequence& sequence, const Value& h, const Value& c,
                           const LstmStates& saved, const Value& dy, const Value& dh, const Value& dc);

struct GruStates {
  Value h, reset, update, candidate;
  Value hidden_part;  // Of the candidate, before the reset gate scales it.
};
GruStates Gru(const Cell& cell, const Sequence& sequence, const Value& h);
CellGradients GruBackward(const Cell& cell, const Sequence& sequence, const Value& h, const GruStates& saved,
                          const Value& dy, const Value& dh);

}  // namespace foothill::ops
