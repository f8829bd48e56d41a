#include "runtime/labelled_weights.h"

#include <mutex>

#include "runtime/immortal.h"

namespace foothill::runtime {

LabelledWeights& LabelledWeights::Get() { return Immortal<LabelledWeights>(); }

void LabelledWeights::Add(Span addresses) {
  Forget(addresses);
  const std::scoped_lock lock(mutex_);
  begins_[addresses.end] = addresses.begin;
  exist_.store(true, std::memory_order_relaxed);
}

void LabelledWeights::Forget(Span addresses) {
  const std::scoped_lock lock(mutex_);
  auto next = begins_.upper_bound(addresses.begin);
  while (next != begins_.end() && addresses.Meets({next->second, next->first})) next = begins_.erase(next);
}

bool LabelledWeights::Cover(Span addresses) const {
  const std::scoped_lock lock(mutex_);
  const auto found = begins_.lower_bound(addresses.end);
  return found != begins_.end() && found->second <= addresses.begin;
}

}  // namespace foothill::runtime
