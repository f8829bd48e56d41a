// The fused attention of training, with the options of all its forms.
#pragma once

#include <optional>

#include "operators/attention/layouts.h"
#include "operators/random/draws.h"
#include "operators/schema/call.h"

namespace foothill::ops {

struct TrainingAttention {
  // What only the later forms have.
  struct More {
    Ints query_ends;  // These two are for packed sequences.
    Ints key_ends;
    int64_t shift_type = 1;
    std::string_view statistics_layout;
    const Tensor* sink = nullptr;
    const Tensor* query_rope = nullptr;
    const Tensor* key_rope = nullptr;
    std::optional<Draws> draws;  // For dropout with no mask.
  };

  struct Gradients {
    const Tensor& query;
    const Tensor& key;
    const Tensor& value;
    const Tensor& shift;
    const Tensor* sink = nullptr;
    const Tensor* query_rope = nullptr;
    const Tensor* key_rope = nullptr;
  };

  void Forward(const More& more) const;
  void Backward(const Tensor& gradient, const Gradients& outs, const More& more) const;

  const Call& call;
  const Tensor& query;
  const Tensor& key;
  const Tensor& value;
  const Tensor& shift;
  const Tensor& drop_mask;
  const Tensor& mask;
  Ints prefixes;
  double scale;
  double keep;
  int64_t before;
  int64_t after;
  int64_t heads;
  std::string_view layout;
  int64_t mode;
  // The results, which the gradient reads.
  const Tensor& greatest;
  const Tensor& sum;
  const Tensor& out;
};

}  // namespace foothill::ops
