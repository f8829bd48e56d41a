// The calls on streams.
#include "acl/acl.h"
#include "api/boundary.h"
#include "runtime/context.h"

using namespace foothill::api;
using namespace foothill::runtime;

namespace {

aclError CreateStream(const char* call, aclrtStream* stream, uint32_t flag) {
  return RuntimeCall(call, [&] {
    constexpr uint32_t kKnown = 2 * ACL_STREAM_DEVICE_USE_ONLY - 1;
    FH_REQUIRED(stream);
    FH_REQUIRE((flag & ACL_STREAM_DEVICE_USE_ONLY) == 0 || (flag & kKnown) == ACL_STREAM_DEVICE_USE_ONLY,
               "flag is {:#x} but ACL_STREAM_DEVICE_USE_ONLY must stand alone", flag);
    *stream = CurrentContext().CreateStream(flag)->handle();
  });
}

aclError DestroyStream(const char* call, aclrtStream stream, Stream::Pending pending) {
  return RuntimeCall(call, [&] {
    FH_REQUIRED(stream);
    CurrentContext().DestroyStream(stream, pending);
  });
}

// The host cannot wait for the other kinds, which are not for ordinary work.
bool IsOrdinary(const Stream& stream) {
  return (stream.flags() & (ACL_STREAM_PERSISTENT | ACL_STREAM_CPU_SCHEDULE | ACL_STREAM_DEVICE_USE_ONLY)) ==
         0;
}

}  // namespace

aclError aclrtCreateStream(aclrtStream* stream) { return CreateStream(__func__, stream, 0); }

aclError aclrtCreateStreamWithConfig(aclrtStream* stream, uint32_t /*priority*/, uint32_t flag) {
  return CreateStream(__func__, stream, flag);
}

aclError aclrtDestroyStream(aclrtStream stream) {
  return DestroyStream(__func__, stream, Stream::Pending::kFinish);
}

aclError aclrtDestroyStreamForce(aclrtStream stream) {
  return DestroyStream(__func__, stream, Stream::Pending::kDiscard);
}

aclError aclrtSynchronizeStream(aclrtStream stream) {
  return RuntimeCall(__func__, [&] {
    const auto found = CurrentContext().AnyStream(stream);
    if (IsOrdinary(*found)) found->Synchronize();
  });
}

aclError aclrtStreamQuery(aclrtStream stream, aclrtStreamStatus* status) {
  return RuntimeCall(__func__, [&] {
    FH_REQUIRED(status);
    const auto found = CurrentContext().AnyStream(stream);
    *status =
        !IsOrdinary(*found) || found->IsIdle() ? ACL_STREAM_STATUS_COMPLETE : ACL_STREAM_STATUS_NOT_READY;
  });
}
