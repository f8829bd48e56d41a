#pragma once

#include <atomic>
#include <exception>
#include <utility>

#include "runtime/handles.h"
#include "runtime/mutex.h"

namespace foothill::runtime {

// What the streams of one context share.
class StreamGroup {
 public:
  explicit StreamGroup(int device_id) : device(device_id) {}

  bool stopped() const { return stopped_; }
  // Ends all work in the group, for good.
  void Stop(std::exception_ptr failure) {
    const std::lock_guard lock(mutex_);
    if (stopped_) return;
    failure_ = std::move(failure);
    stopped_ = true;
  }
  void RequireNotStopped() const {
    if (stopped_) std::rethrow_exception(failure_);
  }

  const Handle context = NewHandle();
  const int device;
  // A chip's runtime has one thread for these in each context. A fork cannot wait for the client's code.
  std::mutex host_calls;

 private:
  std::exception_ptr failure_;
  std::atomic<bool> stopped_ = false;
  Mutex mutex_{[this] { Renew(host_calls); }};
};

}  // namespace foothill::runtime
