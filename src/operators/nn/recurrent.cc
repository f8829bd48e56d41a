#include "operators/nn/recurrent.h"

#include "core/error.h"

namespace foothill::ops {
namespace {

Value Linear(const Value& x, const Value& weight, const Value& bias = {}) {
  const Value product = Matmul(x, SwapAxes(weight, 0, 1));
  return bias ? product + bias : product;
}

Value Gate(const Value& all, int64_t which, int64_t count) {
  return Slice(all, -1, which * all.extent(-1) / count, all.extent(-1) / count);
}

// Keeps its axis.
Value At(const Value& all, int64_t step) { return all ? Slice(all, 0, step, 1) : all; }

Value IfActive(const Value& is_active, const Value& x, const Value& otherwise) {
  return is_active ? Where(is_active, x, otherwise) : x;
}

// The state that each step starts from.
Value Previous(const Sequence& sequence, const Value& first, const Value& all) {
  const Value start = Widened(ExpandDims(first, 0));
  const Value rest = Widened(Slice(all, 0, sequence.is_reversed ? 1 : 0, sequence.steps() - 1));
  return sequence.is_reversed ? Concatenate({rest, start}, 0) : Concatenate({start, rest}, 0);
}

// Each step is a few steps of the plan.
std::vector<Value> OneForEachStep(const Sequence& sequence) {
  constexpr int64_t kMostSteps = 100'000;
  FH_IMPLEMENTED(sequence.steps() <= kMostSteps, "sequences of over {} steps: this has {}", kMostSteps,
                 sequence.steps());
  return std::vector<Value>(sequence.steps());
}

// From the gradients of the sums that the input and the state each add to the gates.
CellGradients GradientsOf(const Cell& cell, const Sequence& sequence, const Value& previous,
                          const Value& by_input, const Value& by_state) {
  const auto rows = [](const Value& all) {
    return Reshape(all, {all.extent(0) * all.extent(1), all.extent(2)});
  };
  const auto of_weight = [&](const Value& sums, const Value& x) {
    return Matmul(SwapAxes(rows(sums), 0, 1), rows(x));
  };
  const auto of_bias = [&](const Value& sums) { return Flatten(Sum(rows(sums), OneAxis(0))); };
  return {
      {of_weight(by_input, sequence.x), of_weight(by_state, previous), of_bias(by_input), of_bias(by_state)},
      Matmul(by_input, cell.input_weight)};
}

GruStates GruStep(const Value& by_input, const Value& by_state, const Value& h, const Value& is_active) {
  const Value reset = Sigmoid(Gate(by_input, 0, 3) + Gate(by_state, 0, 3));
  const Value update = IfActive(is_active, Sigmoid(Gate(by_input, 1, 3) + Gate(by_state, 1, 3)), 1);
  const Value candidate = Tanh(Gate(by_input, 2, 3) + reset * Gate(by_state, 2, 3));
  return {Lerp(candidate, h, update), reset, update, candidate, Gate(by_state, 2, 3)};
}

}  // namespace

LstmStates LstmStep(const Value& sums, const Value& c) {
  LstmStates step{{},
                  {},
                  Sigmoid(Gate(sums, 0, 4)),
                  Sigmoid(Gate(sums, 1, 4)),
                  Tanh(Gate(sums, 2, 4)),
                  Sigmoid(Gate(sums, 3, 4))};
  step.c = step.forget * c + step.input * step.candidate;
  step.tanh_c = Tanh(step.c);
  step.h = step.output * step.tanh_c;
  return step;
}

std::pair<Value, Value> LstmStepBackward(const LstmStates& step, const Value& c, const Value& dh,
                                         const Value& dc) {
  const auto [i, f, g, o, t] = std::array{Widened(step.input), Widened(step.forget), Widened(step.candidate),
                                          Widened(step.output), Widened(step.tanh_c)};
  const Value all_dc = dc + dh * o * (1 - t * t);
  return {Concatenate({all_dc * g * i * (1 - i), all_dc * c * f * (1 - f), all_dc * i * (1 - g * g),
                       dh * t * o * (1 - o)},
                      -1),
          all_dc * f};
}

// Only the states are worked out step by step. The gates that the gradient wants follow for all steps at
// once.
LstmStates Lstm(const Cell& cell, const Sequence& sequence, const Value& h, const Value& c) {
  const Value by_input = Linear(sequence.x, cell.input_weight, cell.input_bias);
  std::vector<Value> sums = OneForEachStep(sequence), hs = sums, cs = sums;
  Value last_h = Widened(ExpandDims(h, 0));
  Value last_c = Widened(ExpandDims(c, 0));
  for (int64_t n = 0; n < sequence.steps(); ++n) {
    const int64_t t = sequence.StepAt(n);
    sums[t] = Linear(last_h, cell.hidden_weight, cell.hidden_bias) + At(by_input, t);
    const LstmStates step = LstmStep(sums[t], last_c);
    cs[t] = last_c = IfActive(At(sequence.is_active, t), step.c, last_c);
    hs[t] = last_h = IfActive(At(sequence.is_active, t), step.h, last_h);
  }
  LstmStates all = LstmStep(Concatenate(sums, 0), 0);
  all.h = Concatenate(hs, 0);
  all.c = Concatenate(cs, 0);
  all.tanh_c = Tanh(all.c);
  all.output = IfActive(sequence.is_active, all.output, -1);
  return all;
}

CellGradients LstmBackward(const Cell& cell, const Sequence& sequence, const Value& h, const Value& c,
                           const LstmStates& saved, const Value& dy, const Value& dh, const Value& dc) {
  const Value previous_c = Previous(sequence, c, saved.c);
  std::vector<Value> slopes = OneForEachStep(sequence);
  Value next_dh = Widened(ExpandDims(dh, 0));
  Value next_dc = Widened(ExpandDims(dc, 0));
  for (int64_t n = sequence.steps(); n-- > 0;) {
    const int64_t t = sequence.StepAt(n);
    const LstmStates step{{},
                          {},
                          At(saved.input, t),
                          At(saved.forget, t),
                          At(saved.candidate, t),
                          At(saved.output, t),
                          At(saved.tanh_c, t)};
    const Value is_skipped = step.output < 0;
    const auto [sums, through_c] = LstmStepBackward(
        step, At(previous_c, t), Where(is_skipped, 0, next_dh + At(dy, t)), Where(is_skipped, 0, next_dc));
    slopes[t] = sums;
    next_dc = Where(is_skipped, next_dc, through_c);
    next_dh = Where(is_skipped, next_dh, Matmul(sums, cell.hidden_weight));
  }
  const Value all = Concatenate(slopes, 0);
  CellGradients gradients = GradientsOf(cell, sequence, Previous(sequence, h, saved.h), all, all);
  gradients.h = next_dh;
  gradients.c = next_dc;
  return gradients;
}

GruStates Gru(const Cell& cell, const Sequence& sequence, const Value& h) {
  const Value by_input = Linear(sequence.x, cell.input_weight, cell.input_bias);
  std::vector<Value> by_state = OneForEachStep(sequence), hs = by_state;
  Value last = Widened(ExpandDims(h, 0));
  for (int64_t n = 0; n < sequence.steps(); ++n) {
    const int64_t t = sequence.StepAt(n);
    by_state[t] = Linear(last, cell.hidden_weight, cell.hidden_bias);
    hs[t] = last = GruStep(At(by_input, t), by_state[t], last, At(sequence.is_active, t)).h;
  }
  GruStates all = GruStep(by_input, Concatenate(by_state, 0), 0, sequence.is_active);
  all.h = Concatenate(hs, 0);
  return all;
}

CellGradients GruBackward(const Cell& cell, const Sequence& sequence, const Value& h, const GruStates& saved,
                          const Value& dy, const Value& dh) {
  const Value previous = Previous(sequence, h, saved.h);
  std::vector<Value> by_state = OneForEachStep(sequence), by_candidate = by_state;
  Value next = Widened(ExpandDims(dh, 0));
  for (int64_t n = sequence.steps(); n-- > 0;) {
    const int64_t t = sequence.StepAt(n);
    const auto [r, z, g] = std::array{Widened(At(saved.reset, t)), Widened(At(saved.update, t)),
                                      Widened(At(saved.candidate, t))};
    const Value all_dh = next + IfActive(At(sequence.is_active, t), At(dy, t), 0);
    const Value dg = by_candidate[t] = all_dh * (1 - z) * (1 - g * g);
    by_state[t] = Concatenate(
        {dg * At(saved.hidden_part, t) * r * (1 - r), all_dh * (At(previous, t) - g) * z * (1 - z), dg * r},
        -1);
    next = all_dh * z + Matmul(by_state[t], cell.hidden_weight);
  }
  const Value states = Concatenate(by_state, 0);
  const Value inputs = Concatenate({Slice(states, 2, 0, 2 * cell.size()), Concatenate(by_candidate, 0)}, 2);
  CellGradients gradients = GradientsOf(cell, sequence, previous, inputs, states);
  gradients.h = next;
  return gradients;
}

}  // namespace foothill::ops
