// The types that the public headers leave opaque.
#pragma once

#include <array>
#include <vector>

#include "aclnn/acl_meta.h"
#include "api/layout.h"
#include "runtime/memory.h"

struct aclTensor {
  static constexpr const char* kKind = "aclTensor";
  foothill::runtime::Binding memory;
  foothill::api::Layout layout;
  foothill::api::Statement statement;
};

struct aclScalar {
  static constexpr const char* kKind = "aclScalar";
  aclDataType dtype;
  std::array<uint8_t, foothill::kMaxWidth> bytes;
};

struct aclIntArray {
  static constexpr const char* kKind = "aclIntArray";
  std::vector<int64_t> items;
};

struct aclFloatArray {
  static constexpr const char* kKind = "aclFloatArray";
  std::vector<float> items;
};

struct aclBoolArray {
  static constexpr const char* kKind = "aclBoolArray";
  std::vector<bool> items;
};

// A list owns its items, but they are the client's own descriptors, not copies.
struct aclTensorList {
  static constexpr const char* kKind = "aclTensorList";
  std::vector<const aclTensor*> items;
};

struct aclScalarList {
  static constexpr const char* kKind = "aclScalarList";
  std::vector<const aclScalar*> items;
};
