#pragma once

#include <optional>

#include "plan/arithmetic.h"

namespace foothill {

// One step that writes all that two write in turn, with the same bits, if these addresses allow it. What the
// second reads of the first is not read back from memory.
std::optional<Map> Fuse(Map first, Map second, Addresses addresses);

}  // namespace foothill
