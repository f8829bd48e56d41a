// The environment variables. docs/runtime.md has their table.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>

#include "core/profile.h"
#include "core/suppressions.h"

namespace foothill {

// Caps on the vector instructions, narrowest first.
enum class Simd : uint8_t { kPortable, k128Bit, kAvx2, kAvx512 };

enum class BackendName : uint8_t { kCpu, kCuda };

inline constexpr int kMostDevices = 1024;

// A program may set a variable after it has loaded us, so each is read only when something first depends on
// it. A bad value is refused, each time, with a message that names the variable.
template <class T>
class Variable {
 public:
  // `parse` gets null if the variable is unset.
  constexpr Variable(const char* name, T (*parse)(const char* text)) : name_(name), parse_(parse) {}

  // The first call fixes it.
  const T& value() {
    const Fixed* fixed = fixed_.load(std::memory_order_acquire);
    return (fixed != nullptr ? fixed : Fix())->value;
  }
  // What the environment says now.
  T Read() const;
  // Refuses a change since it was fixed.
  void RequireCurrent() const;

 private:
  struct Fixed {
    std::optional<std::string> text;
    T value;
  };
  const Fixed* Fix();

  const char* const name_;
  T (*const parse_)(const char* text);
  std::atomic<const Fixed*> fixed_ = nullptr;  // Never freed: streams may be running while the process exits.
};

namespace settings {

extern Variable<BackendName> backend;
extern Variable<Soc> soc;
extern Variable<int> max_threads;
extern Variable<Simd> simd;
extern Variable<int> devices;
extern Variable<std::optional<std::string>> visible_devices;
extern Variable<std::optional<int64_t>> device_bytes;
extern Variable<bool> check;
extern Variable<bool> check_is_strict;  // Whether a warning fails the run.
extern Variable<bool> check_refuses;    // Whether a call with an error is refused.
extern Variable<std::vector<Suppression>> suppressions;
extern Variable<std::string> report_path;  // Each path is empty for none.
extern Variable<std::string> trace_path;
extern Variable<std::string> summary;  // A path too, or kPrinted.
inline constexpr std::string_view kPrinted = "1";

// Refuses a bad value, and fixes none.
void RequireValid();
// Refuses a bad value, or a change that has come too late.
void FixAll();
// Whether the checking mode is on. If so, its other variables are fixed too.
bool FixCheckingMode();

// For a switch, and for a path that is not wanted: blank, 0, off and the like.
bool IsOff(std::string_view text);

}  // namespace settings
}  // namespace foothill
