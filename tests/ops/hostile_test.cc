// The fuzzer's calls from seeded noise, for every build and back end.
#include <gtest/gtest.h>

#include <random>

#include "fuzz/fuzz.h"
#include "ops/support.h"
#include "support/property.h"

namespace foothill::test {
namespace {

TEST(HostileCalls, AreRefusedOrRight) {
  const int seeds = static_cast<int>(8000 * Effort());
  std::map<std::string_view, int> compared;
  for (int seed = 0; seed < seeds; ++seed) {
    std::mt19937 random(seed);
    Bytes bytes(1000);
    for (uint8_t& byte : bytes) byte = static_cast<uint8_t>(random());
    ASSERT_NO_THROW(++compared[Fuzz(bytes).value_or("")]) << "seed " << seed;
  }
  // A run in which an operator is always refused would prove little.
  for (const ops::Support& row : ops::SupportTable())
    EXPECT_GT(compared[row.name.substr(std::strlen("aclnn"))], seeds / 500) << row.name;
}

}  // namespace
}  // namespace foothill::test
