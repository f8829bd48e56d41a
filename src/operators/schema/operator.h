// What is known of an operator, all of which comes from its declaration: see declare.h.
#pragma once

#include <concepts>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "aclnn/acl_meta.h"
#include "operators/schema/rules.h"

namespace foothill::ops {

class Call;

struct Parameter {
  enum class Type : uint8_t {
    kTensor,
    kTensors,
    kScalar,
    kScalars,
    kIntList,
    kFloatList,
    kBoolList,
    kText,
    kInteger,
    kReal,
    kDType
  };
  // An output is written in full. An updated tensor is read too, or written only in part.
  enum class Role : uint8_t { kInput, kOutput, kUpdated };
  enum class Trait : uint8_t { kNone, kWeights, kFilled, kOperand };  // See kinds.h.

  bool is_pointer() const { return type < Type::kInteger; }

  const char* c_type;
  Type type;
  Role role;
  bool is_optional;
  Trait trait;
  const char* name = "";
  Rules rules;
};

// One argument, as the C API has it.
union RawArgument {
  RawArgument() = default;
  RawArgument(const void* value) : pointer(value) {}
  RawArgument(std::floating_point auto value) : real(value) {}
  template <class Integer>
  requires std::integral<Integer> || std::is_enum_v<Integer> RawArgument(Integer value)
      : integer(static_cast<int64_t>(value)) {}

  const void* pointer;
  int64_t integer;
  double real;
};

// What all forms of an operator share. declare.h has the words that set these.
struct OperatorInfo {
  const char* meaning;
  Support support;
  const char* prefix = "aclnn";
  const char* header = nullptr;
  const char* torch_names = "";
  const char* in_place_torch_names = nullptr;  // Null if there is no such form.
  const char* scalar_form = nullptr;
  const char* scalar_header = nullptr;
  int null_status = ACLNN_ERR_PARAM_NULLPTR;
  const char* odd_const = "";
  const char* also_declares = "";
  bool is_internal = false;
  bool has_max_workspace = false;
};

struct Declaration {
  const char* name;
  const char* file;  // The source that it is in, and so its family. No folder is given.
  OperatorInfo info;
  std::span<const Parameter> parameters;
  void (*run_body)(Call& call);
};

// One form of a declaration, with a pair of entry points.
struct Operator {
  std::string_view short_name() const { return name + std::string_view(info().prefix).size(); }
  const OperatorInfo& info() const { return declaration->info; }
  bool is_in_place() const { return dropped_out >= 0; }
  // The parameter that is the body's i-th.
  int ParameterOfBody(int i) const {
    return !is_in_place() || i < dropped_out ? i : i == dropped_out ? 0 : i - 1;
  }

  const char* name;  // Of phase two.
  const Declaration* declaration;
  std::span<const Parameter> parameters;
  bool has_scalar_operand = false;
  int dropped_out = -1;  // In an in-place form, where `out` was among the parameters.
};

// Makes the forms of a declaration when the library is loaded. They are never destroyed.
struct Registration {
  explicit Registration(const Declaration& declaration) noexcept;

  FixedVector<Operator, 4> forms;
  const Registration* next;
};

// Those that have entry points, in the order of their names.
std::vector<const Operator*> AllOperators();
const Operator& FindOperator(std::string_view short_name);

}  // namespace foothill::ops
