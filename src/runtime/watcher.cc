#include "runtime/watcher.h"

#include <deque>
#include <thread>

#include "core/signals.h"
#include "runtime/signal.h"

namespace foothill::runtime {

struct Watcher::Chores {
  void Serve() {
    std::unique_lock<std::mutex> lock(mutex);
    for (;;) {
      changed.wait(lock, [this] { return is_closed || !queue.empty(); });
      if (queue.empty()) return;
      {
        const std::function<void()> chore = std::move(queue.front());
        lock.unlock();
        chore();
      }
      lock.lock();
      queue.pop_front();
      changed.notify_all();
    }
  }

  std::condition_variable changed;
  std::deque<std::function<void()>> queue;
  bool is_closed = false;
  // A forked child has no such thread.
  Mutex mutex{[this] {
    Renew(changed);
    Renew(queue);
  }};
};

Watcher::~Watcher() {
  if (!chores_) return;
  const std::lock_guard lock(chores_->mutex);
  chores_->is_closed = true;
  chores_->changed.notify_all();
}

void Watcher::Add(std::function<void()> chore) {
  if (!chores_) {
    const auto chores = std::make_shared<Chores>();
    const SignalsBlocked blocked;
    std::thread([chores] { chores->Serve(); }).detach();
    chores_ = chores;
  }
  const std::lock_guard lock(chores_->mutex);
  chores_->queue.push_back(std::move(chore));
  chores_->changed.notify_all();
}

void Watcher::Drain() const {
  if (!chores_) return;
  std::unique_lock<std::mutex> lock(chores_->mutex);
  chores_->changed.wait(lock, [this] { return chores_->queue.empty(); });
}

}  // namespace foothill::runtime
