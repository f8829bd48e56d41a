// Programs clean up and exit from signal handlers, though the call that was interrupted may hold any lock.
#pragma once

namespace foothill::api {

// Whether this thread is in a signal handler that interrupted one of our calls. It walks the stack.
bool IsInterrupted();

// Spans each call, so that only a call within another has to walk the stack.
class CallScope {
 public:
  CallScope() {
    // Or the compiler looks the address up anew for each use, which in a shared library is a call.
    asm("" : "+r"(depth_));
    ++*depth_;
  }
  CallScope(const CallScope&) = delete;
  CallScope& operator=(const CallScope&) = delete;
  ~CallScope() { --*depth_; }

  bool InterruptsAnother() const { return *depth_ > 1 && IsInterrupted(); }

 private:
  static inline constinit thread_local int depth_of_thread_ = 0;
  int* depth_ = &depth_of_thread_;
};

}  // namespace foothill::api
