#include "runtime/devices.h"

#include <utility>

#include "core/settings.h"

namespace foothill::runtime {

int Devices::Count() {
  GetSettings();
  return 1;
}

void Devices::RequireValid(int device) {
  FH_CHECK(0 <= device && device < Count(), ACL_ERROR_RT_INVALID_DEVICEID,
           "the device id is {} but must be from 0 to {}", device, Count() - 1);
}

std::shared_ptr<Context> Devices::Retain(int device) {
  RequireValid(device);
  const std::lock_guard lock(mutex_);
  Selected& selected = selected_[device];
  if (!selected.context) selected.context = Context::Create(device);
  ++selected.references;
  return selected.context;
}

void Devices::Release(int device, References references) {
  RequireValid(device);
  std::unique_lock lock(mutex_);
  Selected& selected = selected_[device];
  FH_CHECK(selected.references > 0, ACL_ERROR_RT_CONTEXT_RELEASE_ERROR, "device {} is not set", device);
  if (--selected.references > 0 && references == References::kOne) return;
  const std::shared_ptr<Context> context = std::exchange(selected, {}).context;
  lock.unlock();
  context->Destroy();
}

bool Devices::IsDefault(const Context& context) const {
  const std::lock_guard lock(mutex_);
  const auto entry = selected_.find(context.device());
  return entry != selected_.end() && entry->second.context.get() == &context;
}

}  // namespace foothill::runtime
