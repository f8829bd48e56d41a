#include "core/settings.h"

#include <cstdlib>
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
  Read("FOOTHILL_SOC", settings.soc, ParseSoc);
  Read("FOOTHILL_NUM_THREADS", settings.max_threads, ParseThreads);
  Read("FOOTHILL_SIMD", settings.simd, ParseSimd);
  return settings;
}

const Settings& GetSettings() {
  // Never destroyed: streams may still be running while the process exits.
  static const Settings* const settings = new Settings(ReadSettings());
  return *settings;
}

}  // namespace foothill
