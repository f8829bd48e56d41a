// Single values that come from the host.
#pragma once

#include "core/dtype.h"
#include "core/name.h"

namespace foothill::graph {

struct Scalar {
  static Scalar Of(double constant);

  // As an element of a tensor of type `to`.
  ElementBytes As(DType to) const;
  double Real() const;

  Name name;
  DType dtype;
  ElementBytes bytes;
};

}  // namespace foothill::graph
