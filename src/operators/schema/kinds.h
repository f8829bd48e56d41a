// The kinds of parameter that a declaration may name.
#pragma once

#include "operators/schema/operator.h"
#include "operators/schema/tensor.h"

namespace foothill::ops {
namespace kinds {

#define FH_KIND(name, c_type, body_type, type, role, is_optional, trait)                         \
  struct name {                                                                                  \
    using InBody = body_type;                                                                    \
    static constexpr Parameter kParameter{#c_type, Parameter::Type::type, Parameter::Role::role, \
                                          is_optional, Parameter::Trait::trait};                 \
  }

// A null tensor is `missing`, and a null list or text is empty.
// clang-format off
//      Name             In C                  In the body               Type        Role      Null?  Trait
FH_KIND(In,              const aclTensor*,     const Tensor&,            kTensor,    kInput,   false, kNone);
FH_KIND(OptionalIn,      const aclTensor*,     const Tensor&,            kTensor,    kInput,   true,  kNone);
FH_KIND(Out,             aclTensor*,           const Tensor&,            kTensor,    kOutput,  false, kNone);
FH_KIND(OptionalOut,     aclTensor*,           const Tensor&,            kTensor,    kOutput,  true,  kNone);
FH_KIND(InOut,           aclTensor*,           const Tensor&,            kTensor,    kUpdated, false, kNone);
FH_KIND(OptionalInOut,   aclTensor*,           const Tensor&,            kTensor,    kUpdated, true,  kNone);
FH_KIND(InList,          const aclTensorList*, Tensors,                  kTensors,   kInput,   false, kNone);
FH_KIND(OutList,         aclTensorList*,       Tensors,                  kTensors,   kOutput,  false, kNone);
FH_KIND(InOutList,       aclTensorList*,       Tensors,                  kTensors,   kUpdated, false, kNone);
FH_KIND(OptionalInList,  const aclTensorList*, Tensors,                  kTensors,   kInput,   true,  kNone);
FH_KIND(OptionalOutList, aclTensorList*,       Tensors,                  kTensors,   kOutput,  true,  kNone);
FH_KIND(OptionalInOutList, aclTensorList*,     Tensors,                  kTensors,   kUpdated, true,  kNone);
FH_KIND(Number,          const aclScalar*,     const Scalar&,            kScalar,    kInput,   false, kNone);
FH_KIND(OptionalNumber,  const aclScalar*,     const Scalar*,            kScalar,    kInput,   true,  kNone);
FH_KIND(NumberList,      const aclScalarList*, std::span<const Scalar>,  kScalars,   kInput,   false, kNone);
FH_KIND(IntList,         const aclIntArray*,   Ints,                     kIntList,   kInput,   false, kNone);
FH_KIND(OptionalIntList, const aclIntArray*,   Ints,                     kIntList,   kInput,   true,  kNone);
FH_KIND(FloatList,       const aclFloatArray*, std::span<const float>,   kFloatList, kInput,   false, kNone);
FH_KIND(BoolList,        const aclBoolArray*,  const std::vector<bool>&, kBoolList,  kInput,   false, kNone);
FH_KIND(OptionalBoolList, const aclBoolArray*, const std::vector<bool>*, kBoolList,  kInput,   true,  kNone);
FH_KIND(OptionalText,    const char*,          std::string_view,         kText,      kInput,   true,  kNone);
FH_KIND(Text,            const char*,          std::string_view,         kText,      kInput,   false, kNone);
FH_KIND(Flag,            bool,                 bool,                     kInteger,   kInput,   false, kNone);
FH_KIND(Int8,            int8_t,               int8_t,                   kInteger,   kInput,   false, kNone);
FH_KIND(Int,             int,                  int,                      kInteger,   kInput,   false, kNone);
FH_KIND(Int64,           int64_t,              int64_t,                  kInteger,   kInput,   false, kNone);
FH_KIND(UInt64,          uint64_t,             uint64_t,                 kInteger,   kInput,   false, kNone);
FH_KIND(Float,           float,                double,                   kReal,      kInput,   false, kNone);
FH_KIND(Double,          double,               double,                   kReal,      kInput,   false, kNone);
FH_KIND(DataType,        aclDataType,          DType,                    kDType,     kInput,   false, kNone);
// What the chip's matrix unit reads in place, and so may be int4 or leave its stated storage.
FH_KIND(Weights,         const aclTensor*,     const Tensor&,            kTensor,    kInput,   false, kWeights);
FH_KIND(OptionalWeights, const aclTensor*,     const Tensor&,            kTensor,    kInput,   true,  kWeights);
FH_KIND(WeightsList,     const aclTensorList*, Tensors,                  kTensors,   kInput,   false, kWeights);
// An output whose elements all get one value, and so may overlap each other.
FH_KIND(Filled,          aclTensor*,           const Tensor&,            kTensor,    kOutput,  false, kFilled);
// A number that counts towards the type that the operands meet in.
FH_KIND(NumberOperand,   const aclScalar*,     const Scalar&,            kScalar,    kInput,   false, kOperand);
// The second parameter of an operator that has a ScalarForm.
FH_KIND(InOrNumber,      const aclTensor*,     TensorOrScalar,           kTensor,    kInput,   false, kNone);
// clang-format on
#undef FH_KIND

}  // namespace kinds

constexpr void ApplyRule(const Support& dtypes, Rules& rules) { rules.dtypes = std::optional(dtypes); }
constexpr void ApplyRule(auto rule, Rules& rules) { rule(rules); }

constexpr Parameter Named(Parameter parameter, const char* name, auto... rules) {
  parameter.name = name;
  (ApplyRule(rules, parameter.rules), ...);
  return parameter;
}

}  // namespace foothill::ops
