#include "support/invoke.h"

namespace foothill::test {
namespace {

constexpr aclrtMemMallocPolicy kPolicy = ACL_MEM_MALLOC_HUGE_FIRST;

TEST(Memory, AllocationsAreAlignedAndChecked) {
  void* device = nullptr;
  void* pinned = nullptr;
  EXPECT_EQ(aclrtMalloc(&device, 0, kPolicy), 100000);
  EXPECT_EQ(aclrtMalloc(nullptr, 1, kPolicy), 100000);
  EXPECT_EQ(aclrtMalloc(&device, SIZE_MAX - 40, kPolicy), 100000);
  EXPECT_EQ(aclrtMalloc(&device, SIZE_MAX / 2, kPolicy), 207001);
  ASSERT_EQ(aclrtMalloc(&device, 1, kPolicy), 0);
  ASSERT_EQ(aclrtMallocHost(&pinned, 3 << 20), 0);
  EXPECT_EQ((reinterpret_cast<uintptr_t>(device) | reinterpret_cast<uintptr_t>(pinned)) % 64, 0U);
  EXPECT_EQ(aclrtMemset(device, 99, 0, 64), 0);  // The padding and the spare bytes.
  EXPECT_EQ(aclrtMemset(device, 99, 0, 65), 107000);
  EXPECT_EQ(aclrtFreeHost(device), 107000);
  EXPECT_EQ(aclrtFree(pinned), 107000);
  EXPECT_EQ(aclrtFree(static_cast<char*>(device) + 1), 107000);
  EXPECT_EQ(aclrtFree(device), 0);
  EXPECT_EQ(aclrtFree(device), 107000);
  EXPECT_EQ(aclrtFreeHost(pinned), 0);
}

TEST(Memory, CopiesAndSetsCheckInOrder) {
  const Storage memory(8);
  std::array<char, 8> host{};
  EXPECT_EQ(aclrtMemcpy(nullptr, 0, nullptr, 0, ACL_MEMCPY_INTER_DEVICE_TO_DEVICE), 0);
  EXPECT_EQ(aclrtMemcpy(nullptr, 0, host.data(), 8, ACL_MEMCPY_DEFAULT), 100000);
  EXPECT_EQ(aclrtMemcpy(memory.device, 0, host.data(), 8, ACL_MEMCPY_INNER_DEVICE_TO_DEVICE), 100000);
  EXPECT_EQ(aclrtMemcpy(memory.device, 7, host.data(), 8, ACL_MEMCPY_DEFAULT), 107000);
  EXPECT_EQ(aclrtMemset(nullptr, 0, 1, 0), 0);
  EXPECT_EQ(aclrtMemset(nullptr, 8, 1, 8), 100000);
  EXPECT_EQ(aclrtMemsetAsync(memory.device, 7, 1, 8, nullptr), 107000);
  EXPECT_EQ(memory.Download(), memory.expected);
  EXPECT_EQ(aclrtMemset(memory.device, 8, 0x141, 8), 0);
  EXPECT_EQ(aclrtMemcpy(host.data(), 8, memory.device, 8, ACL_MEMCPY_HOST_TO_DEVICE), 0);
  EXPECT_THAT(host, testing::Each('A'));
}

TEST(Memory, AnOverlappingCopyReadsFirst) {
  Storage memory(100'000);
  auto* bytes = static_cast<uint8_t*>(memory.device);
  EXPECT_EQ(aclrtMemcpy(bytes + 7, 90'000, bytes, 90'000, ACL_MEMCPY_DEVICE_TO_DEVICE), 0);
  std::memmove(&memory.expected[7], memory.expected.data(), 90'000);
  EXPECT_TRUE(memory.Download() == memory.expected);
}

TEST(Memory, AnAsynchronousCopyWithPageableMemoryWaitsForTheStream) {
  constexpr size_t kSize = 4 << 20;
  const Storage memory(kSize);
  Bytes host(kSize);
  Bytes other(kSize);
  const auto copy = [&](void* to, const void* from, aclrtMemcpyKind kind) {
    return aclrtMemcpyAsync(to, kSize, from, kSize, kind, nullptr);
  };
  aclrtMemsetAsync(memory.device, kSize, 5, kSize, nullptr);
  EXPECT_EQ(copy(host.data(), memory.device, ACL_MEMCPY_DEVICE_TO_HOST), 0);
  EXPECT_TRUE(host == Bytes(kSize, 5));
  EXPECT_EQ(copy(host.data(), memory.device, ACL_MEMCPY_HOST_TO_DEVICE), 107000);
  EXPECT_EQ(copy(memory.device, host.data(), ACL_MEMCPY_HOST_TO_HOST), 107000);
  EXPECT_EQ(copy(other.data(), host.data(), ACL_MEMCPY_DEFAULT), 207000);
}

}  // namespace
}  // namespace foothill::test
