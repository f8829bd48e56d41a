#include "runtime/signal.h"
#include <utility>

namespace foothill::runtime {

void Signal::Set() {
  std::unique_lock lock(mutex_);
  time_ = Time::clock::now();
  const auto waiting = std::exchange(waiting_, {});
  changed_.notify_all();
  lock.unlock();
  for (const auto& resume : waiting) resume();
}

void Signal::Clear() {
  const std::lock_guard lock(mutex_);
  time_.reset();
}

std::optional<Time> Signal::time() const {
  const std::lock_guard lock(mutex_);
  return time_;
}

bool Signal::Await(Deadline deadline) const {
  std::unique_lock lock(mutex_);
  return WaitUntil(changed_, lock, deadline, [&] { return time_.has_value(); });
}

bool Signal::PassOr(std::function<void()> resume) {
  const std::lock_guard lock(mutex_);
  if (!time_) waiting_.push_back(std::move(resume));
  return time_.has_value();
}

}  // namespace foothill::runtime
