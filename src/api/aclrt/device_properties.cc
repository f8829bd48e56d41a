// The calls that ask what a device is, and how busy.
#include <unistd.h>

#include "acl/acl.h"
#include "api/boundary.h"
#include "core/integers.h"
#include "core/profile.h"
#include "runtime/devices.h"

using namespace foothill;
using namespace foothill::api;
using namespace foothill::runtime;

namespace {

int64_t PropertyOf(uint32_t device, aclrtDevAttr attr, int bad_device_status) {
  FH_CHECK(device < static_cast<uint32_t>(Devices::Count()), bad_device_status,
           "deviceId is {} but must be from 0 to {}", device, Devices::Count() - 1);
  const Hardware hardware = ProcessSoc().hardware();
  switch (attr) {
    case ACL_DEV_ATTR_AICPU_CORE_NUM:
      return hardware.cpu_cores;
    case ACL_DEV_ATTR_AICORE_CORE_NUM:
    case ACL_DEV_ATTR_CUBE_CORE_NUM:
      return hardware.cube_cores;
    case ACL_DEV_ATTR_VECTOR_CORE_NUM:
      return hardware.vector_cores;
    case ACL_DEV_ATTR_TOTAL_GLOBAL_MEM_SIZE:
      return Memory::Capacity();
    case ACL_DEV_ATTR_L2_CACHE_SIZE:
      return hardware.l2_mib * kMiB;
  }
  Fail(Lacking(ACL_ERROR_RT_PARAM_INVALID),
       "the attribute {}: attr may be only 1, 101, 102, 201, 301 and 302", fmt::underlying(attr));
}

}  // namespace

aclError aclrtDeviceGetBareTgid(int32_t* pid) {
  return RuntimeCall(__func__, [&] {
    FH_REQUIRED(pid);
    *pid = getpid();
  });
}

const char* aclrtGetSocName() {
  const char* name = nullptr;
  RuntimeCall(__func__, [&] { name = ProcessSoc().name.c_str(); });
  return name;
}

aclError aclrtGetRunMode(aclrtRunMode* runMode) {
  return RuntimeCall(__func__, [&] {
    FH_REQUIRED(runMode);
    *runMode = ACL_HOST;
  });
}

aclError aclrtGetDeviceInfo(uint32_t deviceId, aclrtDevAttr attr, int64_t* value) {
  return RuntimeCall(__func__, [&] {
    FH_REQUIRED(value);
    *value = PropertyOf(deviceId, attr, ACL_ERROR_RT_PARAM_INVALID);
  });
}

aclError aclGetDeviceCapability(uint32_t deviceId, aclDeviceInfo deviceInfo, int64_t* value) {
  return RuntimeCall(__func__, [&] {
    constexpr std::array kAttributes = {ACL_DEV_ATTR_AICORE_CORE_NUM, ACL_DEV_ATTR_VECTOR_CORE_NUM,
                                        ACL_DEV_ATTR_L2_CACHE_SIZE};
    FH_REQUIRED(value);
    FH_CHECK(static_cast<uint32_t>(deviceInfo) < kAttributes.size(), ACL_ERROR_INVALID_PARAM,
             "deviceInfo is {} but must be from 0 to 2", fmt::underlying(deviceInfo));
    *value = PropertyOf(deviceId, kAttributes[deviceInfo], ACL_ERROR_INVALID_PARAM);
  });
}

// A sample of this moment. Data movement is the work of a chip's vector cores.
aclError aclrtGetDeviceUtilizationRate(int32_t deviceId, aclrtUtilizationInfo* utilizationInfo) {
  return RuntimeCall(__func__, [&] {
    FH_REQUIRED(utilizationInfo);
    FH_CHECK(utilizationInfo->utilizationExtend == nullptr, ACL_ERROR_INVALID_PARAM,
             "utilizationInfo->utilizationExtend must be null");
    Devices::RequireValid(deviceId);
    const bool working = std::ranges::any_of(HandleTable<Stream>::Get().All(), [&](const auto& stream) {
      return stream->group()->device == deviceId && stream->IsWorking();
    });
    *utilizationInfo = {.cubeUtilization = 0,
                        .vectorUtilization = working ? 100 : 0,
                        .aicpuUtilization = 0,
                        .memoryUtilization = -1};
  });
}
