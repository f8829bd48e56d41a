#pragma once

namespace foothill::runtime {

// The one T of the process. It is never destroyed, because streams and the destructors of a client's own
// statics may use the runtime while the process exits.
template <class T>
T& Immortal() {
  static T* const instance = new T();
  return *instance;
}

}  // namespace foothill::runtime
