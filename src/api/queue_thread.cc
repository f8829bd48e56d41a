#include "api/queue_thread.h"

#include <sys/prctl.h>

#include <array>
#include <cstdio>

#include "core/profile.h"
#include "runtime/context.h"

namespace foothill::api {
namespace {

bool IsQueueThread() {
  std::array<char, 16> name{};
  return prctl(PR_GET_NAME, name.data()) == 0 && std::string_view(name.data()) == "acl_thread" &&
         HasTorchAdapter();
}

struct PendingStop {
  ~PendingStop() { Apply(); }
  void Apply() const {
    if (group) group->Stop(failure);
  }

  std::shared_ptr<runtime::StreamGroup> group;
  std::exception_ptr failure;
};

}  // namespace

void NoteFailureOnQueueThread(int status, const char* message) noexcept {
  if (!IsQueueThread()) return;
  const runtime::Context* context = runtime::FindCurrentContext();
  if (context == nullptr || context->default_stream().group()->stopped()) return;
  try {
    const std::string_view all = message;
    const Error error(
        ACL_ERROR_RT_INTERNAL_ERROR,
        fmt::format("torch_npu's queue thread has ended, and later work would be dropped; to go on "
                    "after a failure, set TASK_QUEUE_ENABLE=0. It ended at {}",
                    all.substr(0, all.find('\n'))));
    thread_local PendingStop stop;
    stop.group = context->default_stream().group();
    stop.failure = std::make_exception_ptr(error);
    // It may free its cache and try again, so only its end tells.
    if (status == ACL_ERROR_RT_MEMORY_ALLOCATION) return;
    stop.Apply();
    std::fprintf(stderr, "foothill: %s\n", error.what());
  } catch (const std::bad_alloc&) {  // The caller still gets the status.
  }
}

}  // namespace foothill::api
