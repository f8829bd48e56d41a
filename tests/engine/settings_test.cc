#include "core/settings.h"

#include <gmock/gmock.h>

#include "core/error.h"

namespace foothill::test {
namespace {

Settings SettingsWith(const char* variable, const char* value) {
  setenv(variable, value, 1);
  const std::unique_ptr<const char, int (*)(const char*)> restore(variable, unsetenv);
  return ReadSettings();
}

void ExpectRefused(const char* variable, const char* value, const char* advice) {
  EXPECT_THAT([&] { SettingsWith(variable, value); },
              testing::ThrowsMessage<Error>(testing::AllOf(
                  testing::StartsWith(variable), testing::HasSubstr(value), testing::HasSubstr(advice))));
}

TEST(Settings, ChipNamesInAnyCase) {
  EXPECT_EQ(SettingsWith("FOOTHILL_SOC", " ascend910b4 ").soc.name, "Ascend910B4");
  const std::vector<std::pair<const char*, Profile>> cases = {
      {"Ascend910B", Profile::k910},       {"Ascend910B4-1", Profile::kA2},
      {"ASCEND310P3", Profile::k310P},     {"Ascend910_9382", Profile::kA3},
      {"Ascend950DT_95a1", Profile::k950}, {"Ascend950PR_957bx", Profile::k950},
      {"Unlimited", Profile::kUnlimited},  {"", Profile::kDefault}};
  for (const auto& [name, profile] : cases)
    EXPECT_EQ(SettingsWith("FOOTHILL_SOC", name).soc.profile, profile) << name;
  ExpectRefused("FOOTHILL_SOC", "Ascend310B1", "Ascend910B4");
  ExpectRefused("FOOTHILL_SOC", "acsend 910b3", "nearest name is Ascend910B3,");
  ExpectRefused("FOOTHILL_SOC", "310P3", "nearest name is Ascend310P3,");
  ExpectRefused("FOOTHILL_SOC", "unlimted", "nearest name is unlimited,");
}

TEST(Settings, ThreadsAndVectors) {
  EXPECT_EQ(SettingsWith("FOOTHILL_NUM_THREADS", " 3").max_threads, 3);
  EXPECT_EQ(SettingsWith("FOOTHILL_SIMD", "AVX2").simd, Simd::kAvx2);
  for (const char* bad : {"0", "-1", "two", "2x", "99999999999"})
    ExpectRefused("FOOTHILL_NUM_THREADS", bad, "1 or more");
  ExpectRefused("FOOTHILL_SIMD", "mmx", "avx512, avx2");
}

}  // namespace
}  // namespace foothill::test
