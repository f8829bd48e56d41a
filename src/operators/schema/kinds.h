// The kinds of parameter that a declaration may name.
#pragma once

#include "operators/schema/call.h"
#include "operators/schema/values.h"

namespace foothill::ops::kinds {

#define FH_KIND(name, c_type, body_type, type, role, is_optional)                                            \
  struct name {                                                                                              \
    using InC = c_type;                                                                                      \
    using InBody = body_type;                                                                                \
    static constexpr Parameter Named(const char* parameter, std::optional<Support> support = std::nullopt) { \
      return {parameter, #c_type, Parameter::Type::type, Parameter::Role::role, is_optional, support};       \
    }                                                                                                        \
  }

// A null tensor is `missing`, and a null list of integers is empty.
// clang-format off
//      Name             In C                  In the body                   Type      Role      May be null
FH_KIND(In,              const aclTensor*,     const Tensor&,                kTensor,  kInput,   false);
FH_KIND(OptionalIn,      const aclTensor*,     const Tensor&,                kTensor,  kInput,   true);
FH_KIND(Out,             aclTensor*,           const Tensor&,                kTensor,  kOutput,  false);
FH_KIND(OptionalOut,     aclTensor*,           const Tensor&,                kTensor,  kOutput,  true);
FH_KIND(InOut,           aclTensor*,           const Tensor&,                kTensor,  kUpdated, false);
FH_KIND(OptionalInOut,   aclTensor*,           const Tensor&,                kTensor,  kUpdated, true);
FH_KIND(InList,          const aclTensorList*, Tensors,                      kTensors, kInput,   false);
FH_KIND(OutList,         aclTensorList*,       Tensors,                      kTensors, kOutput,  false);
FH_KIND(InOutList,       aclTensorList*,       Tensors,                      kTensors, kUpdated, false);
FH_KIND(Number,          const aclScalar*,     const Scalar&,                kScalar,  kInput,   false);
FH_KIND(OptionalNumber,  const aclScalar*,     const std::optional<Scalar>&, kScalar,  kInput,   true);
FH_KIND(NumberList,      const aclScalarList*, std::span<const Scalar>,      kScalars, kInput,   false);
FH_KIND(IntList,         const aclIntArray*,   Ints,                         kIntList,    kInput,   false);
FH_KIND(OptionalIntList, const aclIntArray*,   Ints,                         kIntList,    kInput,   true);
FH_KIND(FloatList,       const aclFloatArray*, std::span<const float>,       kFloatList,  kInput,   false);
FH_KIND(BoolList,        const aclBoolArray*,  const std::vector<bool>&,     kBoolList,   kInput,   false);
FH_KIND(Text,            const char*,          std::string_view,             kText,    kInput,   false);
FH_KIND(Flag,            bool,                 bool,                         kInteger, kInput,   false);
FH_KIND(Int8,            int8_t,               int8_t,                       kInteger, kInput,   false);
FH_KIND(Int,             int,                  int,                          kInteger, kInput,   false);
FH_KIND(Int64,           int64_t,              int64_t,                      kInteger, kInput,   false);
FH_KIND(UInt64,          uint64_t,             uint64_t,                     kInteger, kInput,   false);
FH_KIND(Float,           float,                double,                       kReal,    kInput,   false);
FH_KIND(Double,          double,               double,                       kReal,    kInput,   false);
FH_KIND(DataType,        aclDataType,          aclDataType,                  kDType,   kInput,   false);
// clang-format on
#undef FH_KIND

template <class Kind, Parameter::Trait kTrait>
struct WithTrait : Kind {
  static constexpr Parameter Named(const char* name, std::optional<Support> support = std::nullopt) {
    Parameter parameter = Kind::Named(name, support);
    parameter.trait = kTrait;
    return parameter;
  }
};
// What the chip's matrix unit reads in place, and so may be int4, be labelled FRACTAL_NZ, or leave its stated
// storage.
using Weights = WithTrait<In, Parameter::Trait::kWeights>;
using OptionalWeights = WithTrait<OptionalIn, Parameter::Trait::kWeights>;
// An output whose elements all get one value, and so may overlap each other.
using Filled = WithTrait<Out, Parameter::Trait::kFilled>;
// A number that counts towards the type that the operands meet in.
using NumberOperand = WithTrait<Number, Parameter::Trait::kOperand>;

template <class C>
RawArgument ToRaw(C value) {
  if constexpr (std::is_pointer_v<C>) {
    return {.pointer = value};
  } else if constexpr (std::floating_point<C>) {
    return {.real = value};
  } else {
    return {.integer = static_cast<int64_t>(value)};
  }
}

// Argument i, as the body takes it.
template <class Kind>
decltype(auto) Read(Call& call, size_t i) {
  using Type = Parameter::Type;
  constexpr Parameter kParameter = Kind::Named("");
  const RawArgument word = call.WordAt(i);
  // clang-format off
  if constexpr (kParameter.type == Type::kTensor) return call.TensorAt(i);
  else if constexpr (kParameter.type == Type::kTensors) return call.TensorsAt(i);
  else if constexpr (kParameter.type == Type::kScalar && !kParameter.is_optional) return call.ScalarAt(i);
  else if constexpr (kParameter.type == Type::kScalar) return word.pointer == nullptr ? std::nullopt : std::optional(call.ScalarAt(i));
  else if constexpr (kParameter.type == Type::kScalars) return call.ScalarsAt(i);
  else if constexpr (kParameter.type == Type::kIntList) return word.pointer == nullptr ? Ints() : Ints(static_cast<const aclIntArray*>(word.pointer)->items);
  else if constexpr (kParameter.type == Type::kFloatList || kParameter.type == Type::kBoolList) return (static_cast<typename Kind::InC>(word.pointer)->items);
  else if constexpr (kParameter.type == Type::kText) return std::string_view(static_cast<const char*>(word.pointer));
  else if constexpr (kParameter.type == Type::kReal) return double{word.real};
  else return static_cast<typename Kind::InC>(word.integer);
  // clang-format on
}

// A call in braces, so that its arguments are worked out from left to right, and so get their slots in that
// order.
struct InOrder {
  template <class Function, class... Values>
  explicit InOrder(Function function, Values&&... values) {
    function(std::forward<Values>(values)...);
  }
};

template <auto kBody, class... Kinds>
void Lower(Call& call) {
  [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
    InOrder{kBody, call, Read<Kinds>(call, kIndex)...};
  }
  (std::index_sequence_for<Kinds...>());
}

}  // namespace foothill::ops::kinds
