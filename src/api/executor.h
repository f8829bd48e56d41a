// A planned call, from phase one until it is launched.
#pragma once

#include <memory>
#include <vector>

#include "api/descriptors.h"
#include "runtime/job.h"

struct aclOpExecutor {
  static constexpr uint64_t kTag = 0x466F'6F74'6869'6C6C;

  uint64_t tag = kTag;  // Tells an executor from another kind of object.
  const char* name = "";
  bool repeatable = false;
  uint64_t workspace_bytes = 0;  // As phase one reported.
  std::shared_ptr<foothill::Plan> plan = std::make_shared<foothill::Plan>();

  foothill::SmallVector<foothill::runtime::Buffer, 3> buffers;  // One for each operand slot.
  std::vector<const aclTensor*> descriptors;  // The same, only for the checking mode and the trace.
};

namespace foothill::api {

// Phase two of every operator.
aclnnStatus Launch(const char* call, void* workspace, uint64_t workspace_bytes, aclOpExecutor* executor,
                   aclrtStream stream);

}  // namespace foothill::api
