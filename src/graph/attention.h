// Attention, whatever the operator's layout and options. plan/attention.h describes the operands.
#pragma once

#include "graph/value.h"
#include "plan/attention.h"

namespace foothill::graph {

struct AttentionInputs {
  Value query;
  Value key;
  Value value;
  // These four may be missing.
  Value table;
  Value shift;
  Value mask;
  Value kept;
  Attention::Options options;
};

struct Attended {
  // The log of each query's whole sum.
  Value LogSum() const;

  Value out;  // In the dtype of the query.
  Value greatest;
  Value sum;
};
Attended Attend(const AttentionInputs& inputs);
// As if each query also saw a key with this score, and a value of zero.
Attended WithSink(const Attended& attended, const Value& score);

// Each has the dtype of its input, but the last, which is float32 or missing.
struct AttentionGradients {
  Value query;
  Value key;
  Value value;
  Value shift;
};
AttentionGradients AttendBackward(const AttentionInputs& inputs, const Value& gradient, const Attended& saved,
                                  bool wants_shift);

}  // namespace foothill::graph
