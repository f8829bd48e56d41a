#include "core/profile.h"
#include "runtime/backend.h"
#include "support/gate.h"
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
  EXPECT_EQ((reinterpret_cast<uintptr_t>(device) | reinterpret_cast<uintptr_t>(pinned)) % 512, 0U);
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

aclrtMemLocationType LocationOf(const void* pointer) {
  aclrtPtrAttributes attributes{};
  EXPECT_EQ(aclrtPointerGetAttributes(pointer, &attributes), 0);
  return attributes.location.type;
}

TEST(Memory, RegisteredMemoryIsPinned) {
  const Storage device(64);
  Bytes host(64);
  ASSERT_EQ(aclrtHostRegisterV2(host.data(), 64, ACL_HOST_REG_PINNED), 0);
  EXPECT_EQ(LocationOf(&host[63]), ACL_MEM_LOCATION_TYPE_HOST);
  Gate gate(nullptr);
  EXPECT_EQ(aclrtMemcpyAsync(host.data(), 64, device.device, 64, ACL_MEMCPY_DEVICE_TO_HOST, nullptr), 0);
  EXPECT_EQ(host, Bytes(64));
  gate.Open();
  aclrtSynchronizeStream(nullptr);
  EXPECT_EQ(host, device.expected);

  EXPECT_EQ(aclrtHostRegisterV2(&host[60], 4, ACL_HOST_REG_MAPPED), 507910);
  EXPECT_EQ(aclrtHostUnregister(&host[1]), 507911);
  EXPECT_EQ(aclrtFreeHost(host.data()), 107000);
  EXPECT_EQ(aclrtHostUnregister(host.data()), 0);
  EXPECT_EQ(aclrtHostUnregister(host.data()), 507911);
  EXPECT_EQ(LocationOf(host.data()), ACL_MEM_LOCATION_TYPE_UNREGISTERED);
  EXPECT_EQ(aclrtHostRegisterV2(host.data(), 0, ACL_HOST_REG_MAPPED), 100000);
  EXPECT_THAT((std::vector{aclrtHostRegisterV2(host.data(), 1, 0), aclrtHostRegisterV2(host.data(), 1, 3),
                           aclrtHostRegisterV2(device.device, 1, 2),
                           aclrtHostRegisterV2(host.data(), UINT64_MAX, 2)}),
              testing::Each(107000));
}

TEST(Memory, APartOfAPinnedBlockCanGetADeviceAddress) {
  void* pinned = nullptr;
  void* mapped = nullptr;
  aclrtMallocHost(&pinned, 128);
  auto* half = static_cast<uint8_t*>(pinned) + 64;
  EXPECT_EQ(aclrtHostRegister(half, 64, static_cast<aclrtHostRegisterType>(1), &mapped), 107000);
  ASSERT_EQ(aclrtHostRegister(half, 4096, ACL_HOST_REGISTER_MAPPED, &mapped), 0);
  EXPECT_EQ(aclrtMemsetAsync(mapped, 64, 3, 64, nullptr), 0);
  EXPECT_EQ(aclrtMemcpyAsync(pinned, 64, mapped, 64, ACL_MEMCPY_DEVICE_TO_HOST, nullptr), 0);
  aclrtSynchronizeStream(nullptr);
  EXPECT_EQ(Bytes(half - 64, half + 64), Bytes(128, 3));
  EXPECT_EQ(aclrtHostUnregister(half), 0);
  EXPECT_EQ(LocationOf(half), ACL_MEM_LOCATION_TYPE_HOST);
  EXPECT_EQ(aclrtHostRegister(half, 64, ACL_HOST_REGISTER_READONLY, &mapped), 0);
  EXPECT_EQ(aclrtFreeHost(pinned), 0);
  EXPECT_EQ(aclrtHostUnregister(half), 507911);
}

TEST(Memory, PinnedMemoryStartsAPage) {
  std::vector<void*> blocks;
  for (const size_t bytes : {1, 100, 4096, 5000, 1 << 20, (2 << 20) - 32, 3 << 20}) {
    ASSERT_EQ(aclrtMallocHost(&blocks.emplace_back(), bytes), 0);
    EXPECT_EQ(reinterpret_cast<intptr_t>(blocks.back()) % getpagesize(), 0) << bytes;
    std::memset(blocks.back(), 1, bytes);
  }
  for (void* block : blocks) EXPECT_EQ(aclrtFreeHost(block), 0);
}

TEST(Memory, PropertiesOfPhysicalMemoryAreCheckedWithNoChipNamed) {
  if (runtime::Backend::OfDevices().defers) GTEST_SKIP() << "the CUDA back end has none";
  // The statuses of the allocation, and of the question for its granularity.
  const auto statuses = [](int attr, int place, int allocation = 0) {
    aclrtPhysicalMemProp prop{.allocationType = static_cast<aclrtMemAllocationType>(allocation),
                              .memAttr = static_cast<aclrtMemAttr>(attr),
                              .location = {0, static_cast<aclrtMemLocationType>(place)}};
    aclrtDrvMemHandle handle = nullptr;
    size_t unit = 0;
    const int status = aclrtMallocPhysical(&handle, 1, &prop, 0);
    if (status == 0) aclrtFreePhysical(handle);
    return std::pair(status,
                     aclrtMemGetAllocationGranularity(&prop, ACL_RT_MEM_ALLOC_GRANULARITY_MINIMUM, &unit));
  };
  const std::string on_host = "nnyyyyyynnynyyyyyyn";
  const std::string on_device = "nnnnyynnnnynyyyyyyn";
  for (int attr = 0; attr < 19; ++attr) {
    EXPECT_EQ(statuses(attr, 0), on_host[attr] == 'y' ? std::pair(0, 0) : std::pair(100000, 100000)) << attr;
    EXPECT_EQ(statuses(attr, 1), on_device[attr] == 'y' ? std::pair(0, 0) : std::pair(100000, 100000))
        << attr;
  }
  EXPECT_THAT((std::vector{statuses(4, 2), statuses(4, 3), statuses(4, 1, 1)}),
              testing::Each(std::pair(100000, 0)));
}

TEST(Memory, PhysicalMemoryOnTheHostIsPinnedAndNotTheDevices) {
  if (runtime::Backend::OfDevices().defers) GTEST_SKIP() << "the CUDA back end has none";
  const aclrtPhysicalMemProp prop{.memAttr = ACL_HBM_MEM_HUGE, .location = {0, ACL_MEM_LOCATION_TYPE_HOST}};
  aclrtDrvMemHandle pages = nullptr;
  void* range = nullptr;
  std::array<size_t, 3> bytes{};
  aclrtGetMemInfo(ACL_HBM_MEM, &bytes[0], &bytes[2]);
  ASSERT_EQ(aclrtMallocPhysical(&pages, 1, &prop, 0) + aclrtReserveMemAddress(&range, 1, 0, nullptr, 0), 0);
  ASSERT_EQ(aclrtMapMem(range, 1, 0, pages, 0), 0);
  EXPECT_EQ(LocationOf(range), ACL_MEM_LOCATION_TYPE_HOST);
  aclrtGetMemInfo(ACL_HBM_MEM, &bytes[1], &bytes[2]);
  EXPECT_EQ(bytes[0], bytes[1]);
  EXPECT_EQ(aclrtUnmapMem(range), 0);
  EXPECT_EQ(aclrtFreePhysical(pages) + aclrtReleaseMemAddress(range), 0);
}

}  // namespace
}  // namespace foothill::test
