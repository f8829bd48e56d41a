// The descriptors that are only values. The public headers leave them opaque.
#pragma once

#include <array>
#include <vector>

#include "aclnn/acl_meta.h"
#include "core/dtype.h"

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

struct aclScalarList {
  static constexpr const char* kKind = "aclScalarList";
  std::vector<const aclScalar*> items;
};
