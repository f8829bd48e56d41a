#include "fuzz/mutations.h"

#include <algorithm>
#include <cmath>

#include "api/aclnn/executor.h"
#include "api/aclnn/phases.h"
#include "support/numbers.h"

namespace foothill::test {
namespace {

using Role = ops::Parameter::Role;
using Type = ops::Parameter::Type;

void Reshape(Tensor& tensor, const Dims& shape) {
  const aclFormat format = shape.size() == tensor.shape.size() ? tensor.format : ACL_FORMAT_ND;
  tensor = Unbacked(shape, tensor.dtype);
  tensor.format = format;
}

void Convert(Scalar& scalar, aclDataType to) {
  scalar.bytes = Converted(scalar.dtype, scalar.bytes.data(), to);
  scalar.dtype = to;
}

bool IsSame(const Tensor& a, const Tensor& b) {
  return a.is_null == b.is_null && a.dtype == b.dtype && a.format == b.format && a.shape == b.shape;
}
bool IsSame(const Scalar& a, const Scalar& b) { return a.dtype == b.dtype && a.bytes == b.bytes; }

bool IsSame(const Argument& a, const Argument& b) {
  return a.index() == b.index() &&
         std::visit(
             [&]<class T>(const T& x) {
               const T& y = std::get<T>(b);
               if constexpr (std::is_same_v<T, Tensor> || std::is_same_v<T, Scalar>) {
                 return IsSame(x, y);
               } else if constexpr (std::is_same_v<T, Tensors> || std::is_same_v<T, std::vector<Scalar>>) {
                 return std::ranges::equal(x, y, [](const auto& p, const auto& q) { return IsSame(p, q); });
               } else {
                 return x == y;
               }
             },
             a);
}

// Each function makes one kind of change to a call.
class Mutator {
 public:
  Mutator(Choices& choose, const ops::Operator& op, Sample& call) : choose_(choose), op_(op), call_(call) {
    ForEachPresentTensor(op, call, [&](Tensor& tensor, const ops::Parameter& parameter) {
      tensors_.push_back(&tensor);
      if (parameter.role != Role::kInput) outputs_.push_back(&tensor);
    });
  }

  // What depends on an extent is mostly equal to it, a multiple of it, or a little more or less.
  void Resize(const Tensor& model, int64_t axis, int64_t to) {
    const int64_t from = model.shape[axis];
    const int64_t rank = model.rank();
    const int64_t rule = choose_.Between(0, 5);
    const auto resized = [&](int64_t n) {
      if (rule == 4 && from > 1 && n % from == 0) return Times(n / from, to);
      if (rule == 5 && n >= Plus(from, -8) && n <= Plus(from, 8)) return Plus(n - from, to);
      return n == from ? to : n;
    };
    // Equal extents may be unrelated, so at times only one axis changes, counted from either end.
    const int64_t scope = choose_.Between(from == 1 || rule == 5 ? 1 : 0, from > 9 && rule != 5 ? 0 : 2);
    for (Tensor* tensor : tensors_) {
      Dims shape = tensor->shape;
      for (int64_t a = 0; a < tensor->rank(); ++a) {
        if (scope == 0 || a == (scope == 1 ? axis : axis - rank + tensor->rank()))
          shape[a] = resized(shape[a]);
      }
      Reshape(*tensor, shape);
    }
    if (choose_.OneIn(from > 9 ? 8 : 2) || rule == 5) return;
    for (int64_t* number : Integers()) *number = resized(*number);
  }

  void ResizeAnAxis(int64_t to) {
    if (const Tensor& model = AnyTensor(); model.rank() > 0)
      Resize(model, choose_.Between(0, model.rank() - 1), to);
  }

  void ShrinkTheLongestAxis() {
    const Tensor& model =
        **std::ranges::max_element(tensors_, {}, [](const Tensor* t) { return SizeOf(t->shape); });
    if (model.rank() > 0)
      Resize(model, std::ranges::max_element(model.shape) - model.shape.begin(), choose_.Between(1, 16));
  }

  void ChangeAnExtent() {
    const int64_t most = choose_.OneOf<int64_t>({1, 4, 9, 4 * choose_.scale(), 40 * choose_.scale()});
    ResizeAnAxis(choose_.OneIn(12) ? 0 : choose_.Between(1, most));
  }

  // For elementwise operators, and reductions of everything.
  void ChangeTheShape() {
    const Dims from = AnyTensor().shape;
    const Dims to = choose_.Shape(0, 8);
    const bool with_broadcast_ones = choose_.OneIn(2);
    for (Tensor* tensor : tensors_) {
      if (tensor->shape == from || (with_broadcast_ones && SizeOf(tensor->shape) > 1)) Reshape(*tensor, to);
    }
    for (Dims* list : Every<Dims>()) *list = *list == from ? to : *list;
  }

  // Adds some, or takes one away, in each tensor of at least some rank.
  void ChangeTheAxes() {
    const int64_t least_rank = AnyTensor().rank();
    const int64_t position = choose_.OneIn(2) ? 0 : choose_.Between(0, least_rank);
    const bool is_from_end = choose_.OneIn(2);
    Dims added(choose_.OneOf<size_t>({0, 0, 0, 1, 1, 2, 4}));
    for (int64_t& extent : added) extent = choose_.Between(1, 3);
    for (Tensor* tensor : tensors_) {
      if (tensor->rank() < least_rank || (added.empty() && tensor->rank() <= position)) continue;
      Dims shape = tensor->shape;
      if (added.empty()) shape.erase(is_from_end ? shape.end() - position - 1 : shape.begin() + position);
      shape.insert(is_from_end ? shape.end() - position : shape.begin() + position, added.begin(),
                   added.end());
      Reshape(*tensor, shape);
    }
  }

  void BroadcastATensor() {
    Tensor& tensor = AnyTensor();
    Dims shape(tensor.shape.begin() + (choose_.OneIn(2) ? choose_.Between(0, tensor.rank()) : 0),
               tensor.shape.end());
    for (int64_t& extent : shape) extent = choose_.OneIn(3) ? 1 : extent;
    Reshape(tensor, shape);
  }

  void ChangeADTypeEverywhere() {
    const aclDataType from = (choose_.OneIn(2) ? *tensors_[0] : AnyTensor()).dtype;
    const aclDataType to = choose_.OneOf(AllDTypes());
    ReplaceDType(op_, call_, from, to);
    if (choose_.OneIn(2)) return;
    for (Scalar* scalar : Every<Scalar>()) Convert(*scalar, to);
  }

  void ChangeOneDType() {
    Tensor& tensor = AnyTensor();
    tensor.dtype = choose_.OneIn(2)
                       ? choose_.OneOf(AllDTypes())
                       : choose_.OneOf<aclDataType>({ACL_FLOAT, ACL_FLOAT16, ACL_BF16, ACL_INT32, ACL_INT64});
  }

  void DropTheFormats() {
    for (Tensor* tensor : tensors_) tensor->format = ACL_FORMAT_ND;
  }

  void DropAnOptionalArgument() {
    std::vector<Argument*> optional;
    for (size_t i = 0; i < call_.size(); ++i) {
      const auto* tensor = std::get_if<Tensor>(&call_[i]);
      if (op_.parameters[i].is_optional && (tensor == nullptr || !tensor->is_null))
        optional.push_back(&call_[i]);
    }
    if (optional.empty()) return;
    Argument& argument = *choose_.OneOf(optional);
    argument = std::holds_alternative<Tensor>(argument) ? Argument(Absent()) : int64_t{0};
  }

  void ChangeAnOption() {
    for (std::vector<bool>* flags : Every<std::vector<bool>>()) {
      for (auto&& flag : *flags) flag = !choose_.OneIn(3);
    }
    const std::vector<int64_t*> numbers = choose_.OneIn(2) ? Integers() : Every<int64_t>(Type::kInteger);
    if (numbers.empty()) return;
    int64_t& number = *choose_.OneOf(numbers);
    number = choose_.OneIn(2) ? choose_.Between(-3, 6) : Plus(number, choose_.OneIn(2) ? 1 : -1);
  }

  void ChangeAReal() {
    const auto any = [&] { return choose_.OneOf<double>({0, 0.5, 1, 1.5, 2, 3, -1, 1e-300, INFINITY}); };
    for (double* real : Every<double>()) *real = choose_.OneIn(2) ? any() : *real;
    std::vector<Scalar*> scalars = Every<Scalar>();
    for (std::vector<Scalar>* list : Every<std::vector<Scalar>>()) {
      for (Scalar& scalar : *list) scalars.push_back(&scalar);
    }
    const aclDataType dtype = AnyTensor().dtype;
    for (Scalar* scalar : scalars) {
      if (!choose_.OneIn(3))
        *scalar = choose_.OneIn(4) ? Scalar(ACL_DOUBLE, any()) : choose_.AnyScalar(dtype);
    }
  }

  // Changes an axis of the outputs a little, which makes up for another window or image.
  void AdjustTheOutputs(int64_t axis_from_end, int64_t change) {
    const Dims from = outputs_.empty() ? Dims{} : outputs_[0]->shape;
    if (std::ssize(from) < axis_from_end) return;
    Dims to = from;
    to.end()[-axis_from_end] = Plus(to.end()[-axis_from_end], change);
    for (Tensor* tensor : tensors_) {
      if (tensor->shape == from) Reshape(*tensor, to);
    }
  }

  bool has_tensors() const { return !tensors_.empty(); }

 private:
  Tensor& AnyTensor() { return *choose_.OneOf(tensors_); }

  template <class T>
  std::vector<T*> Every(std::optional<Type> type = std::nullopt) {
    std::vector<T*> found;
    for (size_t i = 0; i < call_.size(); ++i) {
      if (T* value = std::get_if<T>(&call_[i]); value != nullptr && (!type || op_.parameters[i].type == type))
        found.push_back(value);
    }
    return found;
  }

  std::vector<int64_t*> Integers() {
    std::vector<int64_t*> numbers = Every<int64_t>(Type::kInteger);
    for (Dims* list : Every<Dims>()) {
      for (int64_t& number : *list) numbers.push_back(&number);
    }
    return numbers;
  }

  Choices& choose_;
  const ops::Operator& op_;
  Sample& call_;
  std::vector<Tensor*> tensors_;
  std::vector<Tensor*> outputs_;
};

using Mutation = void (Mutator::*)();

Mutation AnyMutation(Choices& choose) {
  static const std::vector<Mutation> all = {
      &Mutator::ChangeAnExtent,   &Mutator::ChangeAnExtent, &Mutator::ChangeAnExtent,
      &Mutator::ChangeTheShape,   &Mutator::ChangeTheAxes,  &Mutator::ChangeTheAxes,
      &Mutator::BroadcastATensor, &Mutator::ChangeOneDType, &Mutator::ChangeADTypeEverywhere,
      &Mutator::ChangeAnOption,   &Mutator::ChangeAnOption, &Mutator::DropAnOptionalArgument};
  return choose.OneOf(all);
}

class Walk {
 public:
  Walk(Choices& choose, const ops::Operator& op, Sample& call) : choose_(choose), op_(op), call_(call) {}

  bool Try(Mutation mutation) {
    Sample changed = call_;
    Mutator mutator(choose_, op_, changed);
    if (!mutator.has_tensors()) return false;
    // Phase one decides whether it is valid, however hostile a choice was.
    const bool allowed_refusal = choose_.allows_refusal();
    (mutator.*mutation)();
    choose_.AllowRefusal(allowed_refusal);
    if (std::ranges::equal(changed, call_, [](const Argument& a, const Argument& b) { return IsSame(a, b); }))
      return false;
    if (Keep(changed)) return true;
    const bool may_change_outputs =
        mutation == &Mutator::ChangeAnOption || mutation == &Mutator::ChangeAnExtent;
    return may_change_outputs && choose_.OneIn(choose_.scale() > 1 ? 3 : 16) && KeepWithOtherOutputs(changed);
  }

  void TryUpTo(int times, Mutation mutation) {
    while (times-- > 0 && !Try(mutation)) {
    }
  }

  bool IsLarge(Sample& call) const { return LargestSize(call) > (choose_.scale() > 1 ? 40'000 : 300); }

 private:
  int64_t LargestSize(Sample& call) const {
    int64_t size = 0;
    ForEachPresentTensor(op_, call, [&](const Tensor& tensor, const ops::Parameter& /*parameter*/) {
      size = std::max(size, SizeOf(tensor.shape));
    });
    return size;
  }

  bool Keep(Sample& changed) {
    constexpr int64_t kMostCost = 20'000'000;
    constexpr int64_t kMostWorkspace = 4 << 20;
    if (IsLarge(changed) && LargestSize(changed) > LargestSize(call_)) return false;
    const std::shared_ptr<const Plan> plan = PlanOf(op_, changed);
    if (!plan || plan->cost > kMostCost || plan->workspace_bytes > kMostWorkspace) return false;
    call_ = std::move(changed);
    return true;
  }

  bool KeepWithOtherOutputs(const Sample& changed) {
    for (const int64_t change : {1, -1, 2, -2}) {
      for (const int64_t axis_from_end : {1, 2, 3}) {
        Sample adjusted = changed;
        Mutator(choose_, op_, adjusted).AdjustTheOutputs(axis_from_end, change);
        if (Keep(adjusted)) return true;
      }
    }
    return false;
  }

  Choices& choose_;
  const ops::Operator& op_;
  Sample& call_;
};

}  // namespace

std::shared_ptr<const Plan> PlanOf(const ops::Operator& op, const Sample& call) {
  Arguments descriptors;
  std::vector<ops::RawArgument> raw;
  for (const Argument& argument : call)
    raw.push_back(
        std::visit([&](const auto& value) { return ops::RawArgument(descriptors(value)); }, argument));
  uint64_t workspace_bytes = 0;
  aclOpExecutor* executor = nullptr;
  if (api::PhaseOne(op, raw.data(), &workspace_bytes, &executor) != 0) {
    Messages();
    return nullptr;
  }
  std::shared_ptr<const Plan> plan(executor->compiled, &executor->compiled->plan);
  aclDestroyAclOpExecutor(executor);
  return plan;
}

void ReplaceDType(const ops::Operator& op, Sample& call, aclDataType from, aclDataType to) {
  ForEachPresentTensor(op, call, [&](Tensor& tensor, const ops::Parameter& /*parameter*/) {
    if (tensor.dtype == from) tensor.dtype = to;
  });
  for (size_t i = 0; i < call.size(); ++i) {
    if (op.parameters[i].type == Type::kDType && std::get<int64_t>(call[i]) == from) call[i] = int64_t{to};
    if (auto* scalar = std::get_if<Scalar>(&call[i]); scalar != nullptr && scalar->dtype == from)
      Convert(*scalar, to);
  }
}

void Mutate(Choices& choose, const ops::Operator& op, Sample& call) {
  if (Mutator mutator(choose, op, call); mutator.has_tensors()) (mutator.*AnyMutation(choose))();
}

void MutateValidly(Choices& choose, const ops::Operator& op, Sample& call) {
  Walk walk(choose, op, call);
  if (choose.OneIn(2)) walk.Try(&Mutator::DropTheFormats);
  if (!choose.OneIn(4)) walk.TryUpTo(choose.scale() > 1 ? 3 : 1, &Mutator::ChangeTheShape);
  for (int tries = 0; tries < 6 && walk.IsLarge(call); ++tries) walk.Try(&Mutator::ShrinkTheLongestAxis);
  if (choose.OneIn(2)) walk.TryUpTo(choose.scale() > 1 ? 4 : 2, &Mutator::ChangeADTypeEverywhere);
  for (int64_t steps = choose.Between(0, 3 + choose.scale()); steps > 0; --steps)
    walk.Try(AnyMutation(choose));
}

void MutateRealsValidly(Choices& choose, const ops::Operator& op, Sample& call) {
  Walk(choose, op, call).TryUpTo(2, &Mutator::ChangeAReal);
}

void MakeAnExtentExtreme(Choices& choose, const ops::Operator& op, Sample& call) {
  if (Mutator mutator(choose, op, call); mutator.has_tensors()) mutator.ResizeAnAxis(choose.Extreme());
}

}  // namespace foothill::test
