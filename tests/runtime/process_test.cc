#include <cmath>
#include <fstream>
#include <thread>

#include "support/invoke.h"

namespace foothill::test {
namespace {

TEST(Process, InitIsCounted) {
  uint64_t count = 9;
  EXPECT_EQ(aclInit(nullptr), 0);
  EXPECT_EQ(aclInit(""), 100002);
  EXPECT_EQ(aclFinalizeReference(&count), 0);
  EXPECT_EQ(count, 1U);
  EXPECT_EQ(aclFinalizeReference(nullptr), 0);
  EXPECT_EQ(aclFinalizeReference(&count), 100037);
  EXPECT_EQ(aclInit(nullptr), 0);
  EXPECT_EQ(aclFinalize(), 0);
  EXPECT_EQ(aclFinalize(), 100037);
}

TEST(Process, TheConfigurationMayNotChange) {
  const std::string path = testing::TempDir() + "foothill-acl-" + std::to_string(getpid()) + ".json";
  EXPECT_EQ(aclInit(path.c_str()), 100003);
  EXPECT_EQ(aclInit(testing::TempDir().c_str()), 100003);
  std::ofstream(path) << "{}";
  EXPECT_EQ(aclInit(path.c_str()), 0);
  EXPECT_EQ(aclFinalize(), 0);
  std::ofstream(path) << R"({"a": 1})";
  EXPECT_EQ(aclInit(path.c_str()), 100000);
  std::remove(path.c_str());
}

TEST(Process, MessagesBelongToTheirThreadAndAreReadOnce) {
  aclrtFree(nullptr);
  std::thread([] { EXPECT_EQ(aclGetRecentErrMsg(), nullptr); }).join();
  EXPECT_STREQ(aclGetRecentErrMsg(), "aclrtFree: wrong anywhere: devPtr is null");
  EXPECT_EQ(aclGetRecentErrMsg(), nullptr);
  for (int i = 0; i < 1000; ++i) aclrtFree(nullptr);
  aclrtFreeHost(nullptr);
  EXPECT_THAT(Messages(),
              testing::AllOf(testing::StartsWith("aclrtFreeHost"), testing::SizeIs(testing::Lt(5000U))));
}

TEST(Process, Identity) {
  std::array<int32_t, 3> version{};
  EXPECT_EQ(aclrtGetVersion(&version[0], &version[1], &version[2]), 0);
  EXPECT_THAT(version, testing::ElementsAre(1, 17, 0));
  aclrtRunMode mode = ACL_DEVICE;
  EXPECT_EQ(aclrtGetRunMode(&mode), 0);
  EXPECT_EQ(mode, ACL_HOST);
  EXPECT_STREQ(aclrtGetSocName(), "Foothill");
}

TEST(Process, TypeSizes) {
  const std::vector<std::pair<aclDataType, size_t>> sizes = {
      {ACL_DT_UNDEFINED, 0}, {ACL_STRING, 0},      {ACL_INT4, 1},        {ACL_BF16, 2},
      {ACL_COMPLEX32, 4},    {ACL_FLOAT4_E2M1, 8}, {ACL_COMPLEX128, 16}, {static_cast<aclDataType>(5), 8}};
  for (const auto& [dtype, size] : sizes) EXPECT_EQ(aclDataTypeSize(dtype), size) << dtype;
}

TEST(Process, HalfConversionsKnowNoInfinity) {
  EXPECT_EQ(aclFloatToFloat16(1e9F), 0x7BFF);
  EXPECT_EQ(aclFloatToFloat16(-INFINITY), 0xFBFF);
  EXPECT_EQ(aclFloatToFloat16(NAN), 0x7BFF);
  EXPECT_EQ(aclFloatToFloat16(-0.0F), 0x8000);
  EXPECT_EQ(aclFloatToFloat16(2049), 0x6800);
  EXPECT_EQ(aclFloat16ToFloat(1), std::ldexp(1.0F, -24));
  EXPECT_EQ(aclFloat16ToFloat(0xFC00), -65536);
  EXPECT_EQ(aclFloat16ToFloat(0x7E00), 98304);
  for (uint16_t bits = 0; bits < 0x7C00; ++bits) ASSERT_EQ(aclFloatToFloat16(aclFloat16ToFloat(bits)), bits);
}

}  // namespace
}  // namespace foothill::test
