// The types that the public headers leave opaque.
#pragma once

#include <vector>

#include "aclnn/acl_meta.h"
#include "api/aclnn/layout.h"
#include "operators/schema/descriptors.h"
#include "runtime/memory.h"

struct aclTensor {
  static constexpr const char* kKind = "aclTensor";
  foothill::runtime::Binding memory;
  foothill::api::Layout layout;
  foothill::api::TensorDescription description;
};

// A list owns its items, but they are the client's own descriptors, not copies.
struct aclTensorList {
  static constexpr const char* kKind = "aclTensorList";
  std::vector<const aclTensor*> items;
};
