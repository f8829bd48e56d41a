// A planned call, from phase one until it is launched.
#pragma once

#include <memory>
#include <vector>

#include "api/aclnn/descriptors.h"
#include "api/lifetimes.h"
#include "runtime/job.h"

struct aclOpExecutor {
  static constexpr uint64_t kTag = 0x466F'6F74'6869'6C6C;

  aclOpExecutor() {}  // NOLINT(modernize-use-equals-default): as for SmallVector.

  uint64_t tag = kTag;  // Tells an executor from another kind of object.
  const char* name = "";
  bool repeatable = false;
  uint64_t workspace_bytes = 0;  // As phase one reported.
  foothill::Plan plan;
  // The client's share in this object. Its jobs hold the others, for the plan, which thus needs no
  // allocation.
  std::shared_ptr<aclOpExecutor> owner;

  foothill::SmallVector<foothill::runtime::Buffer, 3> buffers;  // One for each operand slot.
  std::vector<const aclTensor*> descriptors;  // The same, only for the checking mode and the trace.

  // The outputs whose shape depends on the data.
  struct LateAxis {
    aclTensor* tensor;
    size_t axis;
  };
  foothill::FixedVector<LateAxis, 2> reshaped;
};

namespace foothill::api {

// Ends the client's share.
struct EndExecutor {
  void operator()(aclOpExecutor* executor) const noexcept {
    Retire(executor, [executor] { executor->owner.reset(); });
  }
};

}  // namespace foothill::api
