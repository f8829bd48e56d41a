// The types that the public headers leave opaque.
#pragma once

#include <array>
#include <vector>

#include "aclnn/acl_meta.h"
#include "api/layout.h"
#include "runtime/memory.h"

struct aclTensor {
  foothill::runtime::Binding memory;
  foothill::api::Layout layout;
  foothill::api::Statement statement;
};

struct aclScalar {
  aclDataType dtype;
  std::array<uint8_t, foothill::kMaxWidth> bytes;
};

struct aclIntArray {
  std::vector<int64_t> items;
};

struct aclFloatArray {
  std::vector<float> items;
};

struct aclBoolArray {
  std::vector<bool> items;
};

// A list owns its items, but they are the client's own descriptors, not copies.
struct aclTensorList {
  std::vector<const aclTensor*> items;
};

struct aclScalarList {
  std::vector<const aclScalar*> items;
};
