#include "observers/attach.h"

#include "observers/check/checker.h"
#include "observers/trace/trace.h"

namespace foothill::observers {

// The trace comes first, so that it is closed before the checker can fail at exit.
void AttachAll() {
  trace::GetObserver().Attach();
  check::GetObserver().Attach();
}

}  // namespace foothill::observers
