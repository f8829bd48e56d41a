// The calls on devices and contexts.
#include "runtime/devices.h"

#include "acl/acl.h"
#include "api/boundary.h"

using namespace foothill::api;
using namespace foothill::runtime;

aclError aclrtGetDeviceCount(uint32_t* count) {
  return RuntimeCall(__func__, [&] {
    FH_REQUIRED(count);
    *count = Devices::Count();
  });
}

aclError aclrtSetDevice(int32_t deviceId) {
  return RuntimeCall(__func__, [&] { SetCurrentContext(Devices::Get().Retain(deviceId)); });
}

aclError aclrtGetDevice(int32_t* deviceId) {
  return RuntimeCall(__func__, [&] {
    FH_REQUIRED(deviceId);
    *deviceId = CurrentContext().device();
  });
}

aclError aclrtResetDevice(int32_t deviceId) {
  return RuntimeCall(__func__, [&] { Devices::Get().Release(deviceId, Devices::References::kOne); });
}

aclError aclrtResetDeviceForce(int32_t deviceId) {
  return RuntimeCall(__func__, [&] { Devices::Get().Release(deviceId, Devices::References::kAll); });
}

aclError aclrtSynchronizeDevice() {
  return RuntimeCall(__func__, [] { CurrentContext().Synchronize(); });
}

aclError aclrtCreateContext(aclrtContext* context, int32_t deviceId) {
  return RuntimeCall(__func__, [&] {
    FH_REQUIRED(context);
    Devices::RequireValid(deviceId);
    SetCurrentContext(Context::Create(deviceId));
    *context = CurrentContext().handle();
  });
}

aclError aclrtDestroyContext(aclrtContext context) {
  return RuntimeCall(__func__, [&] {
    FH_REQUIRED(context);
    const auto found = HandleTable<Context>::Get().Find(context);
    FH_CHECK(found && !Devices::Get().IsDefault(*found), ACL_ERROR_RT_CONTEXT_NULL,
             "context is {}, which is not a live context from aclrtCreateContext", context);
    found->Destroy();
  });
}

aclError aclrtSetCurrentContext(aclrtContext context) {
  return RuntimeCall(__func__, [&] {
    FH_REQUIRED(context);
    auto found = HandleTable<Context>::Get().Find(context);
    FH_REQUIRE(found, "context is {}, which is not a live context", context);
    SetCurrentContext(std::move(found));
  });
}

aclError aclrtGetCurrentContext(aclrtContext* context) {
  return RuntimeCall(__func__, [&] {
    FH_REQUIRED(context);
    *context = CurrentContext().handle();
  });
}

aclError aclrtCtxGetCurrentDefaultStream(aclrtStream* stream) {
  return RuntimeCall(__func__, [&] {
    FH_REQUIRED(stream);
    *stream = CurrentContext().default_stream()->handle();
  });
}
