// Single values that come from the host.
#pragma once

#include "core/dtype.h"
#include "core/name.h"

namespace foothill::ops {

using ElementBytes = std::array<uint8_t, kMaxWidth>;

struct Scalar {
  // As an element of a tensor of type `to`.
  ElementBytes As(DType to) const;

  Name name;
  DType dtype;
  ElementBytes bytes;
};

// Refuses a code that is not a whole-byte type.
DType DTypeOf(Name name, aclDataType code);

}  // namespace foothill::ops
