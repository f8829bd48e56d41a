#pragma once

namespace foothill::observers {

// While the library loads.
void AttachAll();

}  // namespace foothill::observers
