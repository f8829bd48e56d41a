// The tests have two devices.
#include "runtime/devices.h"
#include <numeric>
#include "runtime/backend.h"
#include "support/gate.h"
#include "support/invoke.h"

namespace foothill::test {
namespace {

TEST(Devices, TheVisibleList) {
  const std::map<std::string, int> counts = {{"1,2,3", 3}, {"1, 2,3", 1},       {"1,x,3", 1}, {"1,3,8,5", 2},
                                             {"2,1", 0},   {"1,1", 0},          {"", 0},      {"-1", 0},
                                             {"8", 0},     {"0,99999999999", 1}};
  for (const auto& [list, count] : counts) EXPECT_EQ(runtime::Devices::CountVisible(list, 8), count) << list;
}

TEST(Devices, ACopyBetweenThemNeedsPeerAccess) {
  const Storage near(16);
  ASSERT_EQ(aclrtSetDevice(1), 0);
  const Storage far(16);
  aclrtPtrAttributes attributes{};
  aclrtPointerGetAttributes(static_cast<uint8_t*>(far.device) + 3, &attributes);
  EXPECT_EQ(std::pair(attributes.location.type, attributes.location.id),
            std::pair(ACL_MEM_LOCATION_TYPE_DEVICE, 1U));

  const auto copy = [&] { return aclrtMemcpy(far.device, 16, near.device, 16, ACL_MEMCPY_DEVICE_TO_DEVICE); };
  int32_t can = 0;
  EXPECT_EQ(aclrtDeviceCanAccessPeer(&can, 1, 0), 0);
  EXPECT_EQ(can, 1);
  EXPECT_EQ(aclrtDeviceCanAccessPeer(&can, 1, 1), 100000);
  EXPECT_EQ(aclrtDeviceCanAccessPeer(&can, 1, 2), 107001);
  EXPECT_EQ(aclrtDeviceEnablePeerAccess(0, 1), 200006);
  EXPECT_EQ(aclrtDeviceEnablePeerAccess(1, 0), 100000);
  EXPECT_EQ(copy(), 107000);
  EXPECT_EQ(aclrtDeviceEnablePeerAccess(0, 0), 0);
  EXPECT_EQ(copy(), 0);
  EXPECT_EQ(far.Download(), near.expected);
  EXPECT_EQ(aclrtDeviceDisablePeerAccess(0), 0);
  EXPECT_EQ(copy(), 107000);
  EXPECT_EQ(aclrtResetDevice(1), 0);
}

TEST(Devices, MemoryIsCountedAndClassified) {
  size_t before = 0;
  size_t after = 0;
  size_t total = 0;
  // On a GPU, memory that earlier work has borrowed comes back in the order of its stream.
  ASSERT_EQ(aclrtSynchronizeDevice(), 0);
  aclrtGetMemInfo(ACL_HBM_MEM, &before, &total);
  const Storage block(1024);
  aclrtGetMemInfo(ACL_HBM_MEM, &after, &total);
  EXPECT_GE(before - after, 1024);
  EXPECT_LE(before, total);
  EXPECT_EQ(aclrtGetMemInfo(static_cast<aclrtMemAttr>(18), &after, &total), 107016);

  void* pinned = nullptr;
  aclrtPtrAttributes attributes{};
  aclrtMallocHost(&pinned, 8);
  aclrtPointerGetAttributes(pinned, &attributes);
  EXPECT_EQ(attributes.location.type, ACL_MEM_LOCATION_TYPE_HOST);
  aclrtPointerGetAttributes(&total, &attributes);
  EXPECT_EQ(attributes.location.type, ACL_MEM_LOCATION_TYPE_UNREGISTERED);
  aclrtFreeHost(pinned);
}

TEST(Devices, CopiesInTwoDimensions) {
  Bytes host(12);
  std::iota(host.begin(), host.end(), 1);
  const Storage a(8);
  const Storage b(8);
  aclrtMemset(b.device, 8, 0, 8);
  EXPECT_EQ(aclrtMemcpy2d(a.device, 2, host.data(), 4, 2, 3, ACL_MEMCPY_HOST_TO_DEVICE), 0);
  EXPECT_EQ(aclrtMemcpy2dAsync(b.device, 3, a.device, 2, 2, 3, ACL_MEMCPY_DEVICE_TO_DEVICE, nullptr), 0);
  EXPECT_EQ(aclrtMemcpy2dAsync(host.data(), 6, b.device, 4, 4, 2, ACL_MEMCPY_DEFAULT, nullptr), 0);
  EXPECT_EQ(host, (Bytes{1, 2, 0, 5, 5, 6, 6, 0, 9, 10, 11, 12}));

  EXPECT_EQ(aclrtMemcpy2d(nullptr, 0, nullptr, 0, 0, 3, ACL_MEMCPY_HOST_TO_HOST), 0);
  EXPECT_EQ(aclrtMemcpy2d(a.device, 1, host.data(), 4, 2, 3, ACL_MEMCPY_HOST_TO_DEVICE), 100000);
  EXPECT_EQ(aclrtMemcpy2d(a.device, 2, host.data(), 4, 2, 3, ACL_MEMCPY_HOST_TO_HOST), 100000);
  EXPECT_EQ(aclrtMemcpy2d(a.device, 2, host.data(), 4, 2, 6'000'000, ACL_MEMCPY_HOST_TO_DEVICE), 107000);
  EXPECT_EQ(aclrtMemcpy2d(a.device, 2, b.device, 2, 2, 3, ACL_MEMCPY_DEVICE_TO_DEVICE), 207000);
  EXPECT_EQ(aclrtMemcpy2d(a.device, 2, host.data(), 4, 2, 3, ACL_MEMCPY_DEVICE_TO_HOST), 107000);
  EXPECT_EQ(aclrtMemcpy2d(a.device, SIZE_MAX, host.data(), 4, 2, 3, ACL_MEMCPY_HOST_TO_DEVICE), 107000);
}

TEST(Devices, VirtualMemory) {
  if (runtime::Backend::OfDevices().defers) GTEST_SKIP() << "the CUDA back end has none";
  aclrtPhysicalMemProp prop{.memAttr = ACL_HBM_MEM_HUGE, .location = {0, ACL_MEM_LOCATION_TYPE_DEVICE}};
  size_t unit = 0;
  void* range = nullptr;
  std::array<aclrtDrvMemHandle, 2> pages{};
  ASSERT_EQ(aclrtMemGetAllocationGranularity(&prop, ACL_RT_MEM_ALLOC_GRANULARITY_RECOMMENDED, &unit), 0);
  ASSERT_EQ(aclrtReserveMemAddress(&range, 4 * unit, 0, nullptr, 1), 0);
  auto* base = static_cast<uint8_t*>(range);
  for (size_t i = 0; i < 2; ++i) {
    ASSERT_EQ(aclrtMallocPhysical(&pages[i], unit, &prop, 0), 0);
    ASSERT_EQ(aclrtMapMem(base + i * unit, unit, 0, pages[i], 0), 0);
  }
  EXPECT_EQ(aclrtMemset(base + unit - 2, 4, 9, 4), 0);
  EXPECT_EQ(aclrtMemset(base + 2 * unit - 2, 4, 9, 4), 107000);
  EXPECT_EQ(aclrtMapMem(base, unit, 0, pages[1], 0), 107000);
  EXPECT_EQ(aclrtMapMem(base + 4 * unit, unit, 0, pages[1], 0), 107000);
  EXPECT_EQ(aclrtMapMem(base + 2 * unit, 2 * unit, 0, pages[1], 0), 107000);
  EXPECT_EQ(aclrtReleaseMemAddress(range), 107000);
  EXPECT_EQ(aclrtFree(range), 107000);

  // The content goes with the pages, and queued work keeps them.
  EXPECT_EQ(aclrtUnmapMem(base + unit), 0);
  EXPECT_EQ(aclrtMapMem(base + 3 * unit, unit, 0, pages[1], 0), 0);
  const Storage seen(2);
  Gate gate(nullptr);
  aclrtMemcpyAsync(seen.device, 2, base + 3 * unit, 2, ACL_MEMCPY_DEVICE_TO_DEVICE, nullptr);
  EXPECT_THAT((std::vector{aclrtUnmapMem(base), aclrtUnmapMem(base + 3 * unit), aclrtFreePhysical(pages[0]),
                           aclrtFreePhysical(pages[1]), aclrtReleaseMemAddress(range)}),
              testing::Each(0));
  gate.Open();
  aclrtSynchronizeStream(nullptr);
  EXPECT_EQ(seen.Download(), Bytes(2, 9));
  EXPECT_EQ(aclrtReserveMemAddress(&range, 0, 0, nullptr, 0), 100000);
  EXPECT_EQ(aclrtReserveMemAddress(&range, unit, 0, range, 0), 200006);
  EXPECT_EQ(aclrtMallocPhysical(pages.data(), unit, &prop, 1), 100000);
}

}  // namespace
}  // namespace foothill::test
