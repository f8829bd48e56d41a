#include <thread>

#include "support/invoke.h"

namespace foothill::test {
namespace {

TEST(Contexts, ANewThreadHasNone) {
  std::thread([] {
    int32_t device = 0;
    aclrtStream stream = nullptr;
    void* memory = nullptr;
    EXPECT_EQ(aclrtGetDevice(&device), 107002);
    EXPECT_EQ(aclrtCreateStream(&stream), 107002);
    EXPECT_EQ(aclrtCreateStream(nullptr), 100000);
    EXPECT_EQ(aclrtMalloc(&memory, 1, ACL_MEM_MALLOC_HUGE_FIRST), 107002);
    EXPECT_EQ(aclrtMallocHost(&memory, 1), 107002);
    EXPECT_EQ(aclrtSynchronizeStream(nullptr), 107002);
    EXPECT_EQ(aclrtSynchronizeDevice(), 107002);
  }).join();
}

TEST(Contexts, TheDefaultOneIsSharedAndCounted) {
  aclrtContext mine = nullptr;
  aclrtContext theirs = nullptr;
  aclrtStream stream = nullptr;
  ASSERT_EQ(aclrtGetCurrentContext(&mine), 0);
  ASSERT_EQ(aclrtCreateStream(&stream), 0);
  std::thread([&] {
    aclrtSetDevice(0);
    aclrtGetCurrentContext(&theirs);
  }).join();
  EXPECT_EQ(mine, theirs);
  EXPECT_EQ(aclrtDestroyContext(mine), 107002);
  EXPECT_EQ(aclrtResetDevice(0), 0);
  EXPECT_EQ(aclrtSynchronizeStream(stream), 0);
  std::thread([] { EXPECT_EQ(aclrtResetDevice(0), 0); }).join();
  EXPECT_EQ(aclrtGetCurrentContext(&mine), 107002);
  EXPECT_EQ(aclrtResetDevice(0), 507007);
  EXPECT_EQ(aclrtResetDeviceForce(0), 507007);
  aclrtSetDevice(0);
  EXPECT_EQ(aclrtSynchronizeStream(stream), 107017);
}

TEST(Contexts, ExplicitOnesOwnTheirStreams) {
  aclrtStream stream = nullptr;
  aclrtContext context = nullptr;
  const Storage memory(4);
  aclrtCreateStream(&stream);
  ASSERT_EQ(aclrtCreateContext(&context, 0), 0);
  EXPECT_EQ(aclrtMemsetAsync(memory.device, 4, 0, 4, stream), 107003);
  EXPECT_EQ(aclrtDestroyStream(stream), 107003);
  EXPECT_EQ(aclrtSynchronizeStream(stream), 0);
  std::thread([&] {
    EXPECT_EQ(aclrtSetCurrentContext(context), 0);
    EXPECT_EQ(aclrtSynchronizeDevice(), 0);
  }).join();
  EXPECT_EQ(aclrtDestroyContext(context), 0);
  EXPECT_EQ(aclrtSynchronizeDevice(), 107002);
  EXPECT_EQ(aclrtDestroyContext(context), 107002);
  EXPECT_EQ(aclrtSetCurrentContext(context), 107000);
  EXPECT_EQ(aclrtSetCurrentContext(nullptr), 100000);
}

TEST(Contexts, DeviceIdsAreChecked) {
  uint32_t count = 0;
  aclrtContext context = nullptr;
  ASSERT_EQ(aclrtGetDeviceCount(&count), 0);
  for (const int32_t bad : {-1, static_cast<int32_t>(count)}) {
    EXPECT_EQ(aclrtSetDevice(bad), 107001);
    EXPECT_EQ(aclrtResetDevice(bad), 107001);
    EXPECT_EQ(aclrtCreateContext(&context, bad), 107001);
  }
}

}  // namespace
}  // namespace foothill::test
