#include "observers/check/descriptors.h"

#include "observers/check/blocks.h"

namespace foothill::check {

void CheckLayout(const runtime::Operand& operand) {
  constexpr int64_t kAlignment = 32;
  const auto warn = [&](const char* rule, std::string text) {
    Report({FindingKind::kPortability, operand.name, std::move(text), {{"used", CallSite::Here()}}, rule});
  };
  if (operand.view.empty()) return;
  if (std::ranges::any_of(operand.view.axes, [](const Axis& axis) { return axis.stride < 0; }))
    warn("layout: strides", fmt::format("has strides {}, but a chip takes no negative one", operand.strides));
  if (const int64_t past = runtime::AddressOf(operand.data) % kAlignment;
      past != 0 && FindBlock(operand.data))
    warn("layout: alignment",
         fmt::format(
             "has its data {} bytes past a multiple of {}, but a chip needs it aligned; use the offset", past,
             kAlignment));
  if (operand.leaves_storage && !operand.storage_shape.empty()) {
    warn("layout: storage",
         fmt::format("has shape {}, strides {} and offset {}, which leave its storage of shape {}",
                     operand.shape, operand.strides, operand.offset, operand.storage_shape));
  }
}

void CheckWorkspaceSize(const void* workspace, uint64_t bytes, uint64_t needed) {
  if (bytes >= needed && (workspace != nullptr || bytes == 0)) return;
  const std::string given = workspace == nullptr ? "is null" : fmt::format("has {} bytes", bytes);
  Refuse({FindingKind::kWorkspace,
          {"workspace"},
          fmt::format("{} but phase one asked for {} bytes", given, needed),
          {{"used", CallSite::Here()}}});
}

}  // namespace foothill::check
