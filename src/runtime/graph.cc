#include "runtime/graph.h"

#include <utility>

namespace foothill::runtime {

void Graph::RemoveHandles() const {
  for (Handle group : groups) HandleTable<TaskGroup>::Get().Remove(group);
  HandleTable<Graph>::Get().Remove(handle);
}

void Graph::AddReplay(int64_t stream, Mark over) {
  const std::lock_guard lock(mutex_);
  replays_[stream] = std::move(over);
}

std::vector<Mark> Graph::Replays() const {
  const std::lock_guard lock(mutex_);
  std::vector<Mark> marks;
  marks.reserve(replays_.size());
  for (const auto& entry : replays_) marks.push_back(entry.second);
  return marks;
}

}  // namespace foothill::runtime
