// Gathers the summary that FOOTHILL_SUMMARY asks for.
#pragma once

#include "runtime/observer.h"

namespace foothill::summary {

runtime::Observer& GetObserver();

}  // namespace foothill::summary
