// The checking mode, which FOOTHILL_CHECK asks for.
#pragma once

#include "runtime/observer.h"

namespace foothill::check {

runtime::Observer& GetObserver();

}  // namespace foothill::check
