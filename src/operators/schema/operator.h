// What is known of an operator, all of which comes from its declaration: see declare.h.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "aclnn/acl_meta.h"
#include "operators/schema/support.h"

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

  const char* name;
  const char* c_type;
  Type type;
  Role role;
  bool is_optional;
  std::optional<Support> support;  // If it is not the operator's.
  Trait trait = Trait::kNone;
};

// One argument, as the C API has it.
union RawArgument {
  const void* pointer;
  int64_t integer;
  double real;
};

struct OperatorInfo {
  const char* header;  // Between the prefix, as in "aclnn_", and ".h".
  const char* meaning;
  Support support;
  int null_status = ACLNN_ERR_PARAM_NULLPTR;

  // The names of the parameters that the vendor declares const though they are written, or the reverse.
  std::string_view odd_const;
  const char* also_declares = "";  // For the header.

  // These two are only for FH_BINARY, if the forms with a scalar differ.
  const char* scalar_header = nullptr;
  const char* scalar_odd_const = nullptr;
  bool is_in_place = false;
};

struct Operator {
  std::string_view prefix() const { return std::string_view(name).starts_with("aclnn") ? "aclnn" : "acl"; }
  std::string_view short_name() const { return name + prefix().size(); }

  const char* name;  // Of phase two.
  const char* file;  // The source that declares it, and so its family. No folder is given.
  OperatorInfo about;
  std::span<const Parameter> parameters;
  void (*lower)(Call& call);  // Reads the arguments, and runs the body on them.
};

// In the order of their names.
std::vector<const Operator*> AllOperators();
const Operator& FindOperator(std::string_view short_name);

// Puts an operator among those, when the library is loaded.
struct Registration {
  explicit Registration(const Operator& listed) noexcept;

  const Operator& entry;
  const Registration* next;
};

// The two phases, which the api folder defines.
aclnnStatus PhaseOne(const Operator& op, const RawArgument* arguments, uint64_t* workspaceSize,
                     aclOpExecutor** executor) noexcept;
aclnnStatus PhaseTwo(const char* call, void* workspace, uint64_t workspace_bytes, aclOpExecutor* executor,
                     aclrtStream stream) noexcept;

}  // namespace foothill::ops
