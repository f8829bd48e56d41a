// Which operators and dtypes each profile takes.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "core/dtype.h"
#include "core/profile.h"

namespace foothill::ops {

struct Support {
  DTypeSet On(Profile profile) const;

  std::string_view name;          // Of phase two.
  std::array<DTypeSet, 4> lines;  // A2 and A3 share one. Empty for a line that lacks the operator.
  DTypeSet by_default = {};       // Empty for all that some line takes.
  DTypeSet unlimited = DTypeSet::All();
};

std::span<const Support> SupportTable();

// The row of an operator that is in the table.
const Support& SupportOf(std::string_view name);

}  // namespace foothill::ops
