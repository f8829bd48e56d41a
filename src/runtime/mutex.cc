#include "runtime/mutex.h"

#include <chrono>
#include <thread>
#include <utility>

namespace foothill::runtime {
namespace {

// Every Mutex, as a list that needs no allocation.
std::mutex list_mutex;
Mutex* list_head = nullptr;

bool LockSoon(std::mutex& mutex) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(2);
  while (!mutex.try_lock()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::yield();
  }
  return true;
}

}  // namespace

Mutex::Mutex(std::function<void()> in_child) : in_child_(std::move(in_child)) {
  const std::lock_guard lock(list_mutex);
  next_ = std::exchange(list_head, this);
  if (next_ != nullptr) next_->previous_ = this;
}

Mutex::~Mutex() {
  const std::lock_guard lock(list_mutex);
  (previous_ != nullptr ? previous_->next_ : list_head) = next_;
  if (next_ != nullptr) next_->previous_ = previous_;
}

// The list is in no order of locking, so a holder may be waiting for one that we have. Then we start again.
void Mutex::LockAll() {
  for (;;) {
    list_mutex.lock();
    Mutex* busy = list_head;
    while (busy != nullptr && LockSoon(*busy)) busy = busy->next_;
    if (busy == nullptr) return;
    UnlockUpTo(busy);
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

void Mutex::UnlockAll() { UnlockUpTo(nullptr); }

void Mutex::UnlockAllInChild() {
  for (const Mutex* mutex = list_head; mutex != nullptr; mutex = mutex->next_) {
    if (mutex->in_child_) mutex->in_child_();
  }
  UnlockAll();
}

void Mutex::UnlockUpTo(const Mutex* end) {
  for (Mutex* mutex = list_head; mutex != end; mutex = mutex->next_) mutex->unlock();
  list_mutex.unlock();
}

}  // namespace foothill::runtime
