// Tells observers of the start, the uses and the end of whatever a client holds a handle to.
#pragma once

#include "runtime/observer.h"

namespace foothill::api {

// `type` is as in the API.
template <class T>
T* TrackHandle(T* handle, const char* type) {
  Notify(&runtime::Observer::OnHandleCreated, handle, type);
  return handle;
}

inline void RequireLive(Name name, const void* handle) {
  Notify(&runtime::Observer::OnHandleUsed, name, handle);
}

inline void UntrackHandle(const void* handle) {
  std::function<void()> nothing;
  Notify(&runtime::Observer::OnHandleDestroyed, handle, nothing);
}

// For a handle that is the address of its object, which `dispose` frees.
template <class Dispose>
void Retire(const void* handle, Dispose dispose) noexcept {
  if (!runtime::IsObserved()) return dispose();
  try {
    std::function<void()> pending = dispose;
    Notify(&runtime::Observer::OnHandleDestroyed, handle, pending);
    if (pending) pending();
  } catch (const std::bad_alloc&) {  // The object then stays.
  }
}

}  // namespace foothill::api
