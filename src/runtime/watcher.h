#pragma once

#include <functional>
#include <memory>

namespace foothill::runtime {

// Does chores in order, on a thread that starts with the first. They are done even if this is destroyed.
class Watcher {
 public:
  Watcher() = default;
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;
  ~Watcher();

  void Add(std::function<void()> chore);
  // Waits for those so far.
  void Drain() const;

 private:
  struct Chores;
  std::shared_ptr<Chores> chores_;
};

}  // namespace foothill::runtime
