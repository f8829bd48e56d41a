// The lives of descriptors, executors and the runtime's handles.
#pragma once

#include <functional>
#include "observers/check/report.h"

namespace foothill::check {

// `kind` is the name of its type in the API.
void NoteCreated(const void* handle, const char* kind);
// Refuses a handle that has ended, or that we never made. Null passes.
void RequireLive(Name name, const void* handle);
// `dispose`, if there is one, runs much later, so that no new object takes the address while the program may
// still use it.
void NoteDestroyed(const void* handle, std::function<void()> dispose);

void CountLeakedHandles(Leaks& leaks);

}  // namespace foothill::check
