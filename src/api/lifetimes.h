// Tells the checking mode of the start, the uses and the end of whatever a client holds a handle to.
#pragma once

#include "observers/check/handles.h"
#include "observers/check/mode.h"

namespace foothill::api {

// `kind` is the name of its type in the API.
template <class T>
T* Made(T* handle, const char* kind) {
  if (check::Enabled()) check::NoteMade(handle, kind);
  return handle;
}

inline void RequireLive(Name name, const void* handle) {
  if (check::Enabled()) check::RequireLive(name, handle);
}

inline void Ended(const void* handle) {
  if (check::Enabled()) check::NoteEnded(handle);
}

// For a handle that is the address of its object, which `dispose` frees.
template <class Dispose>
void Retire(const void* handle, Dispose dispose) noexcept {
  if (!check::Enabled()) return dispose();
  try {
    check::NoteEnded(handle, dispose);
  } catch (const std::bad_alloc&) {  // The object then stays.
  }
}

}  // namespace foothill::api
