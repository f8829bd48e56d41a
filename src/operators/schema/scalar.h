// Single values that come from the host.
#pragma once

#include "aclnn/acl_meta.h"
#include "core/dtype.h"
#include "core/name.h"

namespace foothill::ops {

struct Scalar {
  static Scalar Of(Name name, const aclScalar& scalar);
  static Scalar Of(double constant);

  // As an element of a tensor of type `to`.
  ElementBytes As(DType to) const;
  double Real() const;

  Name name;
  DType dtype;
  ElementBytes bytes;
};

// Refuses a code that is not a whole-byte type.
DType DTypeOf(Name name, aclDataType code);

}  // namespace foothill::ops
