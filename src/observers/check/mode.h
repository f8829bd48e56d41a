// The switch of the checking mode. The entry points call the rest of this folder only when it is on.
#pragma once

#include <atomic>

namespace foothill::check {

// Both are false while the settings are invalid, which other calls report.
bool FixSwitch() noexcept;
bool PeekAtSwitch() noexcept;

inline constinit std::atomic<bool> is_switch_fixed = false;

inline bool Enabled() {
  static const bool enabled = FixSwitch();
  return enabled;
}

// The same for what every call does. It leaves the switch free, so that a program may still set it after a
// library has asked for our version.
inline bool Requested() {
  return is_switch_fixed.load(std::memory_order_relaxed) ? Enabled() : PeekAtSwitch();
}

// Names the API call that this thread is in. `caller` may be null, or an address of our own.
void EnterCall(const char* call, const char* suffix, const void* caller = nullptr) noexcept;

// For aclInit, which fails if the report cannot be written, and for aclFinalize.
void NoteInitialized();
void NoteFinalized();

// One lock guards all that the mode knows. Each function of this folder takes it for itself, so it is
// recursive.
class Lock {
 public:
  Lock();
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock();
};

// In a forked child, which answers only for its own findings. It need not free what its parent made.
void ForgetParent();

// Reports leaks and prints the summary. True if the run has failed.
bool Conclude();

}  // namespace foothill::check
