// The timeline that FOOTHILL_TRACE asks for, in the Trace Event Format.
#pragma once

#include "runtime/observer.h"

namespace foothill::trace {

runtime::Observer& GetObserver();

}  // namespace foothill::trace
