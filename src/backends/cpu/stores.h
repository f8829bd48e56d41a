// Whether a plan writes through the cache or past it.
#pragma once

#include "plan/plan.h"

namespace foothill::cpu {

enum class Stores : uint8_t { kCached, kStreamed };

}  // namespace foothill::cpu
