// The calls on streams.
#include "acl/acl.h"
#include "api/boundary.h"
#include "api/queue.h"
#include "runtime/capture.h"

using namespace foothill;
using namespace foothill::api;
using namespace foothill::runtime;

namespace {

aclError CreateStream(const char* call, aclrtStream* stream, uint32_t flag) {
  return RuntimeCall(call, [&] {
    constexpr uint32_t kKnown = 2 * ACL_STREAM_DEVICE_USE_ONLY - 1;
    FH_REQUIRED(stream);
    FH_REQUIRE((flag & ACL_STREAM_DEVICE_USE_ONLY) == 0 || (flag & kKnown) == ACL_STREAM_DEVICE_USE_ONLY,
               "flag is {:#x} but ACL_STREAM_DEVICE_USE_ONLY must stand alone", flag);
    *stream = Made(CurrentContext().CreateStream(flag)->handle(), "aclrtStream");
  });
}

aclError DestroyStream(const char* call, aclrtStream stream, Stream::Pending pending) {
  return RuntimeCall(call, [&] {
    FH_REQUIRED(stream);
    Stream& found = OwnStream(stream);
    RequireNotCapturing(found);
    CurrentContext().DestroyStream(found, pending);
    NoteDestroyed(found);
  });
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
  return RuntimeCall(__func__, [&] { Synchronize(AnyStream(stream), std::nullopt); });
}

aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t timeout) {
  return RuntimeCall(__func__, [&] {
    const Deadline deadline = DeadlineAfter(timeout, 1);
    Synchronize(AnyStream(stream), deadline);
  });
}

aclError aclrtStreamQuery(aclrtStream stream, aclrtStreamStatus* status) {
  return RuntimeCall(__func__, [&] {
    FH_REQUIRED(status);
    *status = IsComplete(AnyStream(stream)) ? ACL_STREAM_STATUS_COMPLETE : ACL_STREAM_STATUS_NOT_READY;
  });
}

aclError aclrtSetStreamFailureMode(aclrtStream stream, uint64_t mode) {
  return RuntimeCall(__func__, [&] {
    Stream& found = OwnStream(stream);
    const bool stop = (mode & ACL_STOP_ON_FAILURE) != 0;
    FH_CHECK(stop || !found.stops_on_failure, ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
             "stream stops on failure, and cannot go back to continuing");
    found.stops_on_failure = stop;
  });
}

aclError aclrtLaunchHostFunc(aclrtStream stream, aclrtHostFunc fn, void* args) {
  return RuntimeCall(__func__, [&] {
    FH_NOT_NULL(fn, ACL_ERROR_RT_PARAM_INVALID);
    Submit(StreamForWork(stream), HostCall{fn, args});
  });
}
