// Programs clean up and exit from signal handlers, though the call that was interrupted may hold any lock.
#pragma once

namespace foothill::api {

// Whether this thread is in a signal handler that interrupted one of our calls. It walks the stack.
bool IsInterrupted();

// Spans each call, so that only a call within another has to walk the stack.
class CallScope {
 public:
  CallScope() { ++count_; }
  CallScope(const CallScope&) = delete;
  CallScope& operator=(const CallScope&) = delete;
  ~CallScope() { --count_; }

  static bool AnyIsInterrupted() { return count_ > 0 && IsInterrupted(); }

 private:
  static inline constinit thread_local int count_ = 0;
};

}  // namespace foothill::api
