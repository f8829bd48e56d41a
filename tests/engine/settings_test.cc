#include "core/settings.h"

#include <gmock/gmock.h>

#include "core/error.h"

namespace foothill::test {
namespace {

template <class T>
T ValueWith(const Variable<T>& setting, const char* variable, const char* value) {
  setenv(variable, value, 1);
  const std::unique_ptr<const char, int (*)(const char*)> restore(variable, unsetenv);
  settings::RequireValid();
  return setting.Read();
}

void ExpectRefused(const char* variable, const char* value, const char* advice) {
  EXPECT_THAT([&] { ValueWith(settings::check, variable, value); },
              testing::ThrowsMessage<Error>(testing::AllOf(
                  testing::StartsWith(variable), testing::HasSubstr(value), testing::HasSubstr(advice))));
}

TEST(Settings, ChipNamesInAnyCase) {
  EXPECT_EQ(ValueWith(settings::soc, "FOOTHILL_SOC", " ascend910b4 ").name, "Ascend910B4");
  const std::vector<std::pair<const char*, Profile>> cases = {
      {"Ascend910B", Profile::k910},       {"Ascend910B4-1", Profile::kA2},
      {"ASCEND310P3", Profile::k310P},     {"Ascend910_9382", Profile::kA3},
      {"Ascend950DT_95a1", Profile::k950}, {"Ascend950PR_957bx", Profile::k950},
      {"Unlimited", Profile::kUnlimited},  {"", Profile::kDefault}};
  for (const auto& [name, profile] : cases)
    EXPECT_EQ(ValueWith(settings::soc, "FOOTHILL_SOC", name).profile, profile) << name;
  ExpectRefused("FOOTHILL_SOC", "Ascend310B1", "Ascend910B4");
  ExpectRefused("FOOTHILL_SOC", "acsend 910b3", "nearest name is Ascend910B3,");
  ExpectRefused("FOOTHILL_SOC", "310P3", "nearest name is Ascend310P3,");
  ExpectRefused("FOOTHILL_SOC", "unlimted", "nearest name is unlimited,");
}

TEST(Settings, SwitchesAsPeopleTypeThem) {
  for (const char* on : {"1", " ON", "True", "yes", "Y", "enabled"}) {
    EXPECT_TRUE(ValueWith(settings::check_is_strict, "FOOTHILL_CHECK_STRICT", on)) << on;
    ExpectRefused("FOOTHILL_TRACE", on, "must name a file");
  }
  for (const char* off : {"0", "Off ", "FALSE", "no", "n", "None", "disable"}) {
    EXPECT_FALSE(ValueWith(settings::check_refuses, "FOOTHILL_CHECK_REFUSE", off)) << off;
    EXPECT_EQ(ValueWith(settings::trace_path, "FOOTHILL_TRACE", off), "");
    EXPECT_EQ(ValueWith(settings::report_path, "FOOTHILL_CHECK_REPORT", off), "");
    EXPECT_TRUE(ValueWith(settings::suppressions, "FOOTHILL_CHECK_SUPPRESSIONS", off).empty());
  }
}

TEST(Settings, ThreadsAndVectors) {
  EXPECT_EQ(ValueWith(settings::max_threads, "FOOTHILL_NUM_THREADS", " 3"), 3);
  EXPECT_EQ(ValueWith(settings::simd, "FOOTHILL_SIMD", "AVX2"), Simd::kAvx2);
  for (const char* bad : {"0", "-1", "two", "2x", "99999999999"})
    ExpectRefused("FOOTHILL_NUM_THREADS", bad, "1 or more");
  ExpectRefused("FOOTHILL_SIMD", "mmx", "avx512, avx2");
}

}  // namespace
}  // namespace foothill::test
