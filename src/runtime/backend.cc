#include "runtime/backend.h"

#include "core/settings.h"
#include "plan/workspace.h"

namespace foothill::runtime {

const Backend& Backend::Choose() { return GetSettings().backend == BackendName::kCuda ? Cuda() : Host(); }

void Backend::Prepare(Plan& plan) const {
  ReserveScratch(plan);
  PackWorkspace(plan);
}

}  // namespace foothill::runtime
