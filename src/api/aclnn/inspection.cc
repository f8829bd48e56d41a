#include "api/aclnn/inspection.h"
#include <fmt/ranges.h>
#include "api/lifetimes.h"
#include "observers/check/blocks.h"
#include "runtime/trace.h"

namespace foothill::api {
namespace {

using check::Fault;
using check::Site;

std::string DescribeOperands(const aclOpExecutor& executor) {
  constexpr int64_t kMostOfAList = 8;
  std::vector<std::string> lines;
  for (size_t i = 0; i < executor.descriptors.size(); ++i) {
    const Name name = executor.buffers[i].name;
    const View& view = executor.descriptors[i]->layout.view;
    if (name.index < kMostOfAList) lines.push_back(fmt::format("{}: {} {}", name, view.dtype, view.shape()));
    if (name.index == kMostOfAList) lines.emplace_back("...");
  }
  return fmt::to_string(fmt::join(lines, "; "));
}

void WarnOfLayout(Name name, const aclTensor& tensor) {
  constexpr int64_t kAlignment = 32;
  const TensorDescription& stated = tensor.description;
  const auto warn = [&](const char* rule, std::string text) {
    check::Report({Fault::kPortability, name, std::move(text), {{"used", Site::Here()}}, rule});
  };
  if (tensor.layout.view.empty()) return;
  if (std::ranges::any_of(tensor.layout.view.axes, [](const Axis& axis) { return axis.stride < 0; }))
    warn("layout: strides", fmt::format("has strides {}, but a chip takes no negative one", stated.strides));
  if (const int64_t past = runtime::AddressOf(tensor.memory.data) % kAlignment;
      past != 0 && check::FindBlock(tensor.memory.data))
    warn("layout: alignment",
         fmt::format(
             "has its data {} bytes past a multiple of {}, but a chip needs it aligned; use the offset", past,
             kAlignment));
  if (tensor.layout.leaves_storage && !stated.storage_shape.empty()) {
    warn("layout: storage",
         fmt::format("has shape {}, strides {} and offset {}, which leave its storage of shape {}",
                     stated.shape, stated.strides, stated.offset, stated.storage_shape));
  }
}

}  // namespace

void PrepareForObservers(aclOpExecutor& executor) {
  if (runtime::Trace::Get() != nullptr)
    executor.compiled->plan.operands = std::make_shared<std::string>(DescribeOperands(executor));
  if (!check::Enabled()) return;
  // A chip often needs a workspace where we do not, so the caller's way of providing one should run.
  constexpr uint64_t kLeastWorkspace = 512;
  if (!executor.compiled->plan.steps.empty())
    executor.workspace_bytes = std::max(executor.workspace_bytes, kLeastWorkspace);
  Made(&executor, "aclOpExecutor");
}

void InspectLaunch(const aclOpExecutor& executor, const void* workspace, uint64_t workspace_bytes) {
  for (size_t i = 0; i < executor.descriptors.size(); ++i) {
    check::RequireLive(executor.buffers[i].name, executor.descriptors[i]);
    WarnOfLayout(executor.buffers[i].name, *executor.descriptors[i]);
  }
  if (workspace_bytes < executor.workspace_bytes || (workspace == nullptr && workspace_bytes > 0)) {
    const std::string given = workspace == nullptr ? "is null" : fmt::format("has {} bytes", workspace_bytes);
    check::Refuse({Fault::kWorkspace,
                   {"workspace"},
                   fmt::format("{} but phase one asked for {} bytes", given, executor.workspace_bytes),
                   {{"used", Site::Here()}}});
  }
}

}  // namespace foothill::api
