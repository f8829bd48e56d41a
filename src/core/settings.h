// The environment variables. docs/runtime.md has their table.
#pragma once

#include <cstdint>
#include <limits>

#include <optional>
#include <string>

#include "core/profile.h"
#include "core/suppressions.h"

namespace foothill {

// Caps on the vector instructions, narrowest first.
enum class Simd : uint8_t { kPortable, k128Bit, kAvx2, kAvx512 };

enum class BackendName : uint8_t { kCpu, kCuda };

inline constexpr int kMostDevices = 1024;

struct Settings {
  BackendName backend = BackendName::kCpu;
  Soc soc;
  int max_threads = std::numeric_limits<int>::max();
  Simd simd = Simd::kAvx512;
  int devices = 1;
  std::optional<std::string> visible_devices;
  std::optional<int64_t> device_bytes;
  bool check = false;
  bool check_is_strict = false;  // Whether a warning fails the run.
  bool check_refuses = true;     // Whether a call with an error is refused.
  std::vector<Suppression> suppressions;
  std::string report_path;
  std::string trace_path;
};

// Reads the environment now. A bad value is refused with a message that names its variable.
Settings ReadSettings();

// The settings of this process, which are read once. Until they are valid, every call refuses them again.
const Settings& GetSettings();

}  // namespace foothill
