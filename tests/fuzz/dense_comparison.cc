// What holds for every operator. In any layout, in place or not, it gives what it does on dense
// copies of its arguments that lie apart; and there, one thread gives the same bits as several.
#include <cmath>

#include "backends/cpu/tuning.h"
#include "fuzz/mutations.h"
#include "fuzz/operators.h"
#include "fuzz/samples.h"
#include "plan/footprint.h"
#include "runtime/backend.h"
#include "support/numbers.h"

namespace foothill::test {
namespace {

Tensors OutputsOf(const ops::Operator& op, Sample& sample) {
  Tensors outputs;
  ForEachTensor(op, sample, [&](const Tensor& tensor, const ops::Parameter& parameter) {
    if (parameter.role != ops::Parameter::Role::kInput) outputs.push_back(tensor);
  });
  return outputs;
}

// Gives its outputs, each with the result in its mirror. It must end as the original did.
Tensors RunOnDenseCopies(const ops::Operator& op, Sample sample, const Trial& original, int threads) {
  ForEachTensor(op, sample, [&](Tensor& tensor, const ops::Parameter& /*parameter*/) {
    Tensor copy = Dense(tensor.shape, tensor.dtype);
    copy.format = tensor.format;
    copy.storage->expected = original.ReadAll(tensor);
    copy.storage->Upload();
    tensor = copy;
  });
  const int outer = std::exchange(cpu::CurrentTuning().threads, threads);
  Choices plainest(std::span<const uint8_t>{});
  Trial trial(plainest);
  trial.Accepts(op, sample);
  cpu::CurrentTuning().threads = outer;
  if (trial.status() != original.status()) throw Finding("the layout decides whether the data is bad");
  Tensors outputs = OutputsOf(op, sample);
  for (const Tensor& out : outputs) out.storage->expected = out.storage->Download();
  return outputs;
}

// The rules leave open which NaN a result is.
bool IsAsGood(aclDataType dtype, const uint8_t* actual, const uint8_t* expected, long double tolerance,
              bool has_floats) {
  const Number a = Decode(dtype, actual);
  const Number b = Decode(dtype, expected);
  // Only an integer that is too large for a float's digits shows how a sum of floats was rounded.
  if (!IsInexact(dtype) && !(has_floats && std::abs(b.real) > 0x1p24)) return false;
  const auto is_near = [&](long double x, long double y) {
    return x == y || (std::isnan(x) && std::isnan(y)) || std::abs(x - y) < tolerance * (1 + std::abs(y));
  };
  return is_near(a.real, b.real) && is_near(a.imaginary, b.imaginary);
}

enum class Data : uint8_t {
  kNoise,
  kSparse,  // Mostly zeros, and so with ties.
  kModest,  // Positive numbers of no great range, whose sum is much the same in any order.
};

void Refill(Storage& storage, Data data) {
  if (data == Data::kNoise) return;
  // Bytes from 60 to 63 make a modest number of every float type, wherever it starts.
  for (uint8_t& byte : storage.expected) byte = data == Data::kModest ? 60 + byte % 4 : byte < 232 ? 0 : byte;
  storage.Upload();
}

// Then neither is defined, nor what is computed from them.
bool Meet(const Tensors& outputs) {
  std::map<const uint8_t*, const Tensor*> writers;
  bool meet = false;
  for (const Tensor& out : outputs) {
    if (std::ranges::count(outputs, out.storage, &Tensor::storage) == 1) continue;
    ForEachIndex(out.shape, [&](const Dims& index) {
      for (const uint8_t& byte : std::span(out.At(index), out.width()))
        meet |= writers.try_emplace(&byte, &out).first->second != &out;
    });
  }
  return meet;
}

// Only a sanitizer would see this otherwise.
void RequireInsideWorkspace(const Plan& plan) {
  for (const Access& access : Footprint(plan)) {
    const Span bytes = Bounds(access.region);
    if (access.slot == kWorkspaceSlot && (bytes.begin < 0 || bytes.end > plan.workspace_bytes))
      throw Finding("a step leaves the workspace:\n" + ToString(plan));
  }
}

void CompareWithDense(const ops::Operator& op, Choices& choose, Trial& trial) {
  Sample sample = MakeSample(choose, op);
  const bool accumulates = Accumulates(op, sample);
  const Data data = choose.OneIn(8)                   ? Data::kSparse
                    : accumulates && !choose.OneIn(8) ? Data::kModest
                                                      : Data::kNoise;
  bool takes_long = false;
  bool has_halves = false;
  bool has_floats = false;
  ForEachTensor(op, sample, [&](const Tensor& tensor, const ops::Parameter& parameter) {
    takes_long |= SizeOf(tensor.shape) > 100'000 && tensor.FitsItsBlock();
    has_halves |= tensor.width() == 2;
    has_floats |= tensor.dtype == ACL_FLOAT || tensor.dtype == ACL_FLOAT16 || tensor.dtype == ACL_BF16;
    if (tensor.storage && !HasChosenValues(op, parameter, tensor)) Refill(*tensor.storage, data);
  });
  if (takes_long) return;
  if (const auto plan = PlanOf(op, sample)) RequireInsideWorkspace(*plan);
  // Bad data may leave the outputs written in part.
  const bool is_accepted = trial.Accepts(op, sample);
  if (!is_accepted && trial.status() != ACL_ERROR_RT_VECTOR_CORE_EXCEPTION) return;

  const Tensors outputs = OutputsOf(op, sample);
  const Tensors dense = RunOnDenseCopies(op, sample, trial, 1);
  const bool has_threads = is_accepted && !runtime::Backend::OfDevices().defers;
  const Tensors shared = has_threads ? RunOnDenseCopies(op, sample, trial, 3) : Tensors();
  // No tolerance fits a sum of other data, but its status, its threads and the bytes around it are judged.
  const bool is_comparable = is_accepted && (!accumulates || data == Data::kModest) && !Meet(outputs);
  const long double tolerance = !accumulates                    ? 0
                                : has_halves                    ? 0x1p-6
                                : MayRoundToFloat16(op, sample) ? 0x1p-9
                                                                : 0x1p-14;
  for (size_t i = 0; i < outputs.size(); ++i) {
    const Tensor& out = outputs[i];
    if (has_threads && dense[i].storage->expected != shared[i].storage->expected)
      throw Finding("the result depends on the number of threads");
    const Bytes actual = ElementsOf(out, out.storage->Download());
    Bytes expected = is_comparable ? dense[i].storage->expected : actual;
    const size_t width = out.width();
    for (size_t at = 0; at < actual.size(); at += width) {
      if (std::memcmp(&actual[at], &expected[at], width) != 0 &&
          IsAsGood(out.dtype, &actual[at], &expected[at], tolerance, has_floats))
        std::memcpy(&expected[at], &actual[at], width);
    }
    trial.ExpectElements(out, expected);
  }
}

}  // namespace

FuzzedOperator ComparedWithDense(const ops::Operator& op) {
  return {op.short_name(), [&op](Choices& choose, Trial& trial) { CompareWithDense(op, choose, trial); },
          false};
}

}  // namespace foothill::test
