#pragma once

#include "runtime/immortal.h"
#include "runtime/mutex.h"

namespace foothill::check {

// One lock guards all that the checker knows. Each function of this folder takes it for itself, so it is
// recursive.
class Lock {
 public:
  Lock() {
    if (depth_++ == 0) runtime::Immortal<CheckerMutex>().lock();
  }
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock() {
    if (--depth_ == 0) runtime::Immortal<CheckerMutex>().unlock();
  }

 private:
  struct CheckerMutex : runtime::Mutex {};
  static inline constinit thread_local int depth_ = 0;
};

}  // namespace foothill::check
