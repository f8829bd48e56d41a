// Copies and sets of raw memory, as jobs.
#pragma once

#include "runtime/job.h"

namespace foothill::runtime {

// The two sides may overlap.
Job CopyJob(const char* name, void* to, const void* from, size_t bytes);

Job SetJob(const char* name, void* to, Byte value, size_t bytes);

}  // namespace foothill::runtime
