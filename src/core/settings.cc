#include "core/settings.h"

#include <cstdlib>
#include <filesystem>
#include <utility>

#include "core/error.h"
#include "core/text.h"

namespace foothill {
namespace {

// Leaves `setting` alone if the variable is unset or blank.
template <class T, class Parse>
void Read(const char* variable, T& setting, Parse parse) {
  const char* value = std::getenv(variable);
  if (value == nullptr || Trim(value).empty()) return;
  try {
    setting = parse(Trim(value));
  } catch (const Error& error) {
    Fail(ACL_ERROR_INVALID_PARAM, "{} is \"{}\" but {}", variable, value, error.what());
  }
}

int ParseThreads(std::string_view text) {
  const int count = ParseNumber<int>(text).value_or(0);
  FH_REQUIRE(count >= 1, "it must be a whole number, 1 or more");
  return count;
}

int ParseDevices(std::string_view text) {
  const int count = ParseNumber<int>(text).value_or(0);
  FH_REQUIRE(1 <= count && count <= kMostDevices, "it must be a whole number from 1 to {}", kMostDevices);
  return count;
}

// Every spelling of a unit is a power of 1024.
int64_t ParseBytes(std::string_view text) {
  const size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::string_view unit = text.substr(digits);
  double bytes = ParseNumber<double>(text.substr(0, digits)).value_or(0);
  for (const std::string prefix : {"", "K", "M", "G", "T"}) {
    const bool matches = SameWord(unit, prefix) || SameWord(unit, prefix + "B") ||
                         (!prefix.empty() && SameWord(unit, prefix + "iB"));
    if (matches && 1 <= bytes && bytes <= 0x1p60) return static_cast<int64_t>(bytes);
    bytes *= 1024;
  }
  Fail(ACL_ERROR_INVALID_PARAM, "it must be a size from 1 byte to 2^60, such as 512M or 32G");
}

bool ParseSwitch(std::string_view text) {
  const auto is = [&](std::string_view word) { return SameWord(text, word); };
  if (is("1") || is("on") || is("true") || is("yes")) return true;
  FH_REQUIRE(is("0") || is("off") || is("false") || is("no"), "it must be 1 or 0");
  return false;
}

BackendName ParseBackend(std::string_view text) {
  FH_REQUIRE(SameWord(text, "cpu") || SameWord(text, "cuda"), "it must be cpu or cuda");
  return SameWord(text, "cpu") ? BackendName::kCpu : BackendName::kCuda;
}

Simd ParseSimd(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, Simd>, 5> kNames = {{{"avx512", Simd::kAvx512},
                                                                        {"avx2", Simd::kAvx2},
                                                                        {"sse4", Simd::k128Bit},
                                                                        {"neon", Simd::k128Bit},
                                                                        {"portable", Simd::kPortable}}};
  for (const auto& [name, simd] : kNames) {
    if (SameWord(text, name)) return simd;
  }
  Fail(ACL_ERROR_INVALID_PARAM, "it must be avx512, avx2, sse4, neon or portable");
}

}  // namespace

Settings ReadSettings() {
  Settings settings;
  Read("FOOTHILL_BACKEND", settings.backend, ParseBackend);
  Read("FOOTHILL_SOC", settings.soc, ParseSoc);
  Read("FOOTHILL_NUM_THREADS", settings.max_threads, ParseThreads);
  Read("FOOTHILL_SIMD", settings.simd, ParseSimd);
  Read("FOOTHILL_DEVICES", settings.devices, ParseDevices);
  Read("FOOTHILL_DEVICE_MEMORY", settings.device_bytes, ParseBytes);
  Read("FOOTHILL_CHECK", settings.check, ParseSwitch);
  if (settings.check) {
    Read("FOOTHILL_CHECK_STRICT", settings.check_is_strict, ParseSwitch);
    Read("FOOTHILL_CHECK_REFUSE", settings.check_refuses, ParseSwitch);
    Read("FOOTHILL_CHECK_SUPPRESSIONS", settings.suppressions, ReadSuppressions);
    Read("FOOTHILL_CHECK_REPORT", settings.report_path,
         [](std::string_view path) { return std::filesystem::absolute(path).string(); });
  }
  Read("FOOTHILL_TRACE", settings.trace_path, [](std::string_view path) { return path; });
  // The vendor's rules hold for this one, and a blank value is not the same as none.
  if (const char* visible = std::getenv("ASCEND_RT_VISIBLE_DEVICES")) settings.visible_devices = visible;
  return settings;
}

const Settings& GetSettings() {
  // Never destroyed: streams may still be running while the process exits.
  static const Settings* const settings = new Settings(ReadSettings());
  return *settings;
}

}  // namespace foothill
