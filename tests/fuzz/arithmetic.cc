// What holds for every arithmetic operator. In any layout, in place or not, it gives what it does on dense
// copies of its arguments that lie apart; and there, one thread gives the same bits as several.
#include <cmath>

#include "backends/cpu/tuning.h"
#include "fuzz/operators.h"
#include "fuzz/samples.h"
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

Bytes ElementOf(const Tensor& tensor, const Bytes& storage, const Dims& index) {
  const uint8_t* element = &storage[tensor.At(index) - tensor.storage->expected.data()];
  return {element, element + tensor.width()};
}

// Gives its outputs, each with the result in its mirror.
Tensors RunOnDenseCopies(const ops::Operator& op, Sample sample, const Trial& original, int threads) {
  ForEachTensor(op, sample, [&](Tensor& tensor, const ops::Parameter& /*parameter*/) {
    Tensor copy = Dense(tensor.shape, tensor.dtype);
    copy.format = tensor.format;
    ForEachIndex(tensor.shape,
                 [&](const Dims& index) { std::ranges::copy(original.Read(tensor, index), copy.At(index)); });
    copy.storage->Upload();
    tensor = copy;
  });
  const int outer = std::exchange(cpu::CurrentTuning().threads, threads);
  Choices plainest(std::span<const uint8_t>{});
  Trial(plainest).Accepts(op, sample);
  cpu::CurrentTuning().threads = outer;
  Tensors outputs = OutputsOf(op, sample);
  for (const Tensor& out : outputs) out.storage->expected = out.storage->Download();
  return outputs;
}

// The rules leave open which NaN a result is.
bool IsAsGood(aclDataType dtype, const Bytes& actual, const Bytes& expected, long double tolerance,
              bool has_floats) {
  const Number a = Decode(dtype, actual.data());
  const Number b = Decode(dtype, expected.data());
  // Only an integer that is too large for a float's digits shows how a sum of floats was rounded.
  if (Info(*ToDType(dtype)).kind < Kind::kFloat && !(has_floats && std::abs(b.real) > 0x1p24)) return false;
  const auto is_near = [&](long double x, long double y) {
    return x == y || (std::isnan(x) && std::isnan(y)) || std::abs(x - y) < tolerance * (1 + std::abs(y));
  };
  return is_near(a.real, b.real) && is_near(a.imaginary, b.imaginary);
}

void CompareWithDense(const ops::Operator& op, Choices& choose, Trial& trial) {
  const Sampler sampler = SamplerOf(op);
  Sample sample = sampler.make(choose, op);
  bool takes_long = false;
  bool has_halves = false;
  bool has_floats = false;
  ForEachTensor(op, sample, [&](const Tensor& tensor, const ops::Parameter& parameter) {
    takes_long |= SizeOf(tensor.shape) > 100'000 && tensor.FitsItsBlock();
    has_halves |= tensor.width() == 2;
    has_floats |= tensor.dtype == ACL_FLOAT || tensor.dtype == ACL_FLOAT16 || tensor.dtype == ACL_BF16;
    const bool has_indices =
        parameter.support && parameter.role == ops::Parameter::Role::kInput && tensor.dtype == ACL_INT32;
    if (!sampler.sums || !tensor.storage || has_indices) return;
    // Such bytes make a modest positive number of every float type, wherever it starts.
    for (uint8_t& byte : tensor.storage->expected) byte = 60 + byte % 4;
    tensor.storage->Upload();
  });
  if (takes_long) return;
  // Bad data may leave the outputs written in part.
  const bool is_accepted = trial.Accepts(op, sample);
  if (!is_accepted && trial.status() != ACL_ERROR_RT_VECTOR_CORE_EXCEPTION) return;

  const Tensors outputs = OutputsOf(op, sample);
  const Tensors dense = is_accepted ? RunOnDenseCopies(op, sample, trial, 1) : Tensors();
  const bool has_threads = is_accepted && !runtime::Backend::OfDevices().defers;
  const Tensors shared = has_threads ? RunOnDenseCopies(op, sample, trial, 3) : Tensors();
  // These two may round their float32 results to float16.
  const long double tolerance = !sampler.sums                                            ? 0
                                : has_halves                                             ? 0x1p-6
                                : op.short_name() == "Matmul" || op.short_name() == "Mm" ? 0x1p-9
                                                                                         : 0x1p-14;
  for (size_t i = 0; i < outputs.size(); ++i) {
    const Tensor& out = outputs[i];
    if (has_threads && dense[i].storage->expected != shared[i].storage->expected)
      throw Finding("the result depends on the number of threads");
    const Bytes storage = out.storage->Download();
    ForEachIndex(out.shape, [&](const Dims& index) {
      const Bytes actual = ElementOf(out, storage, index);
      const Bytes expected = is_accepted ? ElementOf(dense[i], dense[i].storage->expected, index) : actual;
      trial.ExpectElement(out, index,
                          actual == expected || IsAsGood(out.dtype, actual, expected, tolerance, has_floats)
                              ? actual
                              : expected);
    });
  }
  if (outputs.size() > 1) trial.ExpectNothingWhereTheyMeet(outputs, true);
}

}  // namespace

std::vector<FuzzedOperator> Arithmetic() {
  std::vector<FuzzedOperator> all;
  for (const ops::Operator* op : ops::AllOperators()) {
    if (op->about.support.is_from_docs)
      all.push_back(
          {op->short_name(), [op](Choices& choose, Trial& trial) { CompareWithDense(*op, choose, trial); }});
  }
  return all;
}

}  // namespace foothill::test
