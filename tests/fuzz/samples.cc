#include "fuzz/samples.h"

#include <algorithm>

#include "fuzz/mutations.h"
#include "fuzz/recorded.h"
#include "support/numbers.h"

namespace foothill::test {
namespace {

bool IsReal(const ops::Parameter& parameter) {
  using enum ops::Parameter::Type;
  return parameter.type == kReal || parameter.type == kScalar || parameter.type == kScalars;
}

bool AreChosen(const Needs& needs, aclDataType dtype) {
  return IsInexact(dtype) ? needs.is_well_conditioned : !needs.values.empty();
}

// Gives the tensors of a call their layouts, memory and data.
class Placer {
 public:
  Placer(Choices& choose, const ops::Operator& op, Sample& call) : choose_(choose) {
    int outputs = 0;
    bool updates = false;
    ForEachPresentTensor(op, call, [&](const Tensor& tensor, const ops::Parameter& parameter) {
      extents_.insert(extents_.end(), tensor.shape.begin(), tensor.shape.end());
      outputs += parameter.role != ops::Parameter::Role::kInput ? 1 : 0;
      updates |= parameter.role == ops::Parameter::Role::kUpdated;
    });
    // What is updated in place may not meet another output.
    keeps_outputs_apart_ = updates && outputs > 1;
  }

  Tensor Place(const Tensor& tensor, ops::Parameter::Role role, const Needs& needs) {
    const bool is_input = role == ops::Parameter::Role::kInput;
    const bool is_chosen = AreChosen(needs, tensor.dtype);
    const bool is_apart = is_chosen || (keeps_outputs_apart_ && !is_input);
    if (needs.is_dense && choose_.Hostile(8))
      return Labelled(choose_.Output(tensor.shape, tensor.dtype), tensor);
    if (!is_input && !is_apart && !needs.is_dense) {
      if (const std::optional<Tensor> input = TakeInputLike(tensor)) return *input;
    }
    if (is_apart) choose_.KeepApart();
    const bool may_be_written = !is_input || is_chosen || choose_.OneIn(4);
    Tensor placed = Labelled(needs.is_dense   ? choose_.Contiguous(tensor.shape, tensor.dtype)
                             : may_be_written ? choose_.Output(tensor.shape, tensor.dtype)
                                              : choose_.Input(tensor.shape, tensor.dtype),
                             tensor);
    if (is_apart) choose_.KeepApart();
    if (is_input && !is_chosen && may_be_written) writable_inputs_.push_back(placed);
    if (!placed.FitsItsBlock() || placed.dtype != tensor.dtype || SizeOf(placed.shape) > 100'000)
      return placed;
    if (is_chosen && IsInexact(placed.dtype)) FillMatrices(placed);
    if (is_chosen && !IsInexact(placed.dtype)) FillIntegers(placed, needs.values);
    return placed;
  }

 private:
  // A hostile format stays.
  static Tensor Labelled(Tensor placed, const Tensor& tensor) {
    if (placed.format == ACL_FORMAT_ND) placed.format = tensor.format;
    return placed;
  }

  // For a call in place.
  std::optional<Tensor> TakeInputLike(const Tensor& out) {
    const auto found = std::ranges::find_if(writable_inputs_, [&](const Tensor& in) {
      return in.shape == out.shape && in.dtype == out.dtype && in.format == out.format;
    });
    if (found == writable_inputs_.end()) return std::nullopt;
    const Tensor input = *found;
    writable_inputs_.erase(found);
    return input;
  }

  // Nearly the identity.
  void FillMatrices(const Tensor& tensor) {
    if (tensor.rank() < 2 || choose_.Hostile(8)) return;
    const double unit = 0.125 / static_cast<double>(tensor.shape.back());
    std::vector<Bytes> elements;
    for (const double value : {1.5, -2 * unit, unit, 0.0, 3 * unit, -unit, 2 * unit, -3 * unit})
      elements.push_back(Converted(ACL_DOUBLE, reinterpret_cast<const uint8_t*>(&value), tensor.dtype));
    size_t i = 0;
    ForEachIndex(tensor.shape, [&](const Dims& index) {
      std::ranges::copy(elements[index.back() == index.end()[-2] ? 0 : 1 + i++ % (elements.size() - 1)],
                        tensor.At(index));
    });
    tensor.storage->Upload();
  }

  void FillIntegers(const Tensor& tensor, const Dims& recorded) {
    const Dims values = Varied(recorded);
    if (values.empty()) return;
    Dims repeated(SizeOf(tensor.shape));
    for (size_t i = 0; i < repeated.size(); ++i) repeated[i] = values[i % values.size()];
    tensor.Assign(repeated);
  }

  // An axis that indices point into may have changed, so at times they are drawn for one of the call's
  // extents. None leaves the noise.
  Dims Varied(Dims values) {
    if (choose_.OneIn(12)) return {};
    if (choose_.OneIn(3) && !extents_.empty()) {
      const int64_t extent =
          std::clamp<int64_t>(std::min(choose_.OneOf(extents_), choose_.OneOf(extents_)), 1, 1 << 20);
      const bool may_wrap = std::ranges::min(values) < 0 || choose_.OneIn(4);
      values.resize(choose_.Between(1, 5 + 5 * choose_.scale()));
      for (int64_t& value : values) value = choose_.Between(may_wrap ? -extent : 0, extent - 1);
    }
    values.back() = choose_.MaybeHostile(values.back());
    return values;
  }

  Choices& choose_;
  Dims extents_;
  Tensors writable_inputs_;
  bool keeps_outputs_apart_;
};

void MaybeMakeHostile(Choices& choose, const ops::Operator& op, Sample& call) {
  if (choose.Hostile(12)) Mutate(choose, op, call);
  if (choose.Hostile(24)) MakeAnExtentExtreme(choose, op, call);
  for (size_t i = 0; i < call.size(); ++i) {
    if (auto* list = std::get_if<Dims>(&call[i])) *list = choose.MaybeHostile(*list);
    if (auto* number = std::get_if<int64_t>(&call[i]); number != nullptr && !op.parameters[i].is_pointer())
      *number = choose.MaybeHostile(*number);
    if (auto* text = std::get_if<const char*>(&call[i]); text != nullptr && choose.Hostile()) *text = "";
  }
}

bool Accumulates(const Program& program, Combiner combiner, const Instruction& instruction) {
  return (combiner == Combiner::kSum || combiner == Combiner::kProduct) &&
         Info(program.code.at(instruction.sources[0]).dtype).kind >= Kind::kFloat;
}

// A Scatter does not: it adds in the order of its indices.
bool Accumulates(const Step& step) {
  return std::visit(
      []<class T>(const T& kind) {
        bool accumulates =
            std::is_same_v<T, Matmul> || std::is_same_v<T, Convolution> || std::is_same_v<T, Attention>;
        if constexpr (std::is_same_v<T, Reduce> || std::is_same_v<T, Scan>)
          accumulates |= Accumulates(kind.program, kind.combiner, kind.program.code.back());
        if constexpr (requires { kind.program; }) {
          for (const Instruction& instruction : kind.program.code)
            accumulates |= instruction.op == Op::kReduce &&
                           Accumulates(kind.program, static_cast<Combiner>(instruction.which), instruction);
        }
        return accumulates;
      },
      step);
}

}  // namespace

Sample MakeSample(Choices& choose, const ops::Operator& op) {
  const std::vector<RecordedCall>& all = RecordedCalls(op);
  const RecordedCall& recorded = all[choose.Between(0, std::ssize(all) - 1)];
  Sample call = recorded.arguments;
  MutateValidly(choose, op, call);
  if (std::ranges::any_of(op.parameters, IsReal) && !choose.OneIn(4)) {
    Sample changed = call;
    MutateRealsValidly(choose, op, changed);
    // With just any factor or power, no tolerance would fit a sum.
    if (!Accumulates(op, changed)) call = changed;
  }
  MaybeMakeHostile(choose, op, call);
  Placer placer(choose, op, call);
  ForEachPresentTensor(op, call, [&](Tensor& tensor, const ops::Parameter& parameter) {
    tensor = placer.Place(tensor, parameter.role, recorded.needs[&parameter - op.parameters.data()]);
  });
  return call;
}

bool Accumulates(const ops::Operator& op, const Sample& sample) {
  const std::shared_ptr<const Plan> plan = PlanOf(op, sample);
  return plan && std::ranges::any_of(plan->steps, [](const Step& step) { return Accumulates(step); });
}

bool MayRoundToFloat16(const ops::Operator& op, const Sample& sample) {
  const auto found =
      std::ranges::find(op.parameters, std::string_view("cubeMathType"), &ops::Parameter::name);
  if (found == op.parameters.end()) return false;
  return static_cast<int8_t>(std::get<int64_t>(sample[found - op.parameters.begin()])) == 2;
}

bool HasChosenValues(const ops::Operator& op, const ops::Parameter& parameter, const Tensor& tensor) {
  return std::ranges::any_of(RecordedCalls(op), [&](const RecordedCall& call) {
    return AreChosen(call.needs[&parameter - op.parameters.data()], tensor.dtype);
  });
}

}  // namespace foothill::test
