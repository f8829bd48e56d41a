#include "runtime/backend.h"

#include "core/settings.h"

namespace foothill::runtime {

const Backend& Backend::Choose() { return settings::backend.value() == BackendName::kCuda ? Cuda() : Host(); }

}  // namespace foothill::runtime
