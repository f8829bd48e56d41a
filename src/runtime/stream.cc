#include "runtime/stream.h"

#include <thread>
#include <utility>

#include "core/integers.h"

namespace foothill::runtime {
namespace {

// Work up to this size is over sooner than another thread could be woken for it.
constexpr int64_t kInlineBytes = kMiB;

// Most callers synchronize next and run the work themselves, so waking the stream's thread would only cost
// them a system call and a core. While work keeps coming, the thread looks for it this often, unasked.
constexpr auto kDoze = std::chrono::milliseconds(1);
// A producer that gets this far ahead waits, as it does when a chip's queue is full.
constexpr size_t kMaxQueued = 65536;

}  // namespace

void Stream::Submit(Job&& job) {
  Lock lock(mutex_);
  progress_.wait(lock, [&] { return queue_.size() < kMaxQueued; });
  FH_CHECK(!closed_, ACL_ERROR_RT_INVALID_HANDLE, "the stream has been destroyed");
  if (finished_ == submitted_ && job.plan().written_bytes <= kInlineBytes) {
    ++submitted_;
    Run(lock, job);
  } else {
    if (!has_thread_) std::thread([self = shared_from_this()] { self->Serve(); }).detach();
    has_thread_ = true;
    queue_.push_back(std::move(job));
    ++submitted_;
  }
  const bool wake = !running_ && queue_.size() > (dozing_ ? 1 : 0);
  lock.unlock();
  if (wake) work_ready_.notify_one();
}

void Stream::Synchronize() {
  Lock lock(mutex_);
  Drain(lock);
  if (!failure_) return;
  try {
    std::rethrow_exception(std::exchange(failure_, nullptr));
  } catch (const Error& error) {
    Fail(error.status(), "{} failed: {}", failed_job_, error.what());
  }
}

bool Stream::IsIdle() const {
  const Lock lock(mutex_);
  return finished_ == submitted_;
}

void Stream::Close(Pending pending) {
  Lock lock(mutex_);
  closed_ = true;
  if (pending == Pending::kDiscard) {
    finished_ += queue_.size();
    queue_.clear();
    progress_.notify_all();
  }
  Drain(lock);
  work_ready_.notify_one();
}

void Stream::Run(Lock& lock, const Job& job) {
  running_ = true;
  lock.unlock();
  std::exception_ptr failure;
  try {
    job.Run();
  } catch (...) {
    failure = std::current_exception();
  }
  lock.lock();
  if (failure && !failure_) std::tie(failure_, failed_job_) = std::pair(failure, job.name());
  running_ = false;
  ++finished_;
  progress_.notify_all();
}

void Stream::RunFront(Lock& lock) {
  const Job job = std::move(queue_.front());
  queue_.pop_front();
  Run(lock, job);
}

void Stream::Drain(Lock& lock) {
  for (const uint64_t target = submitted_; finished_ < target;) {
    if (running_) {
      progress_.wait(lock);
    } else {
      RunFront(lock);
    }
  }
  if (!queue_.empty()) work_ready_.notify_one();
}

void Stream::Serve() {
  Lock lock(mutex_);
  for (uint64_t seen = 0; !closed_ || !queue_.empty();) {
    if (!queue_.empty() && !running_) {
      RunFront(lock);
    } else if (dozing_ = std::exchange(seen, submitted_) != submitted_; dozing_) {
      work_ready_.wait_for(lock, kDoze);
    } else {
      work_ready_.wait(lock);
    }
  }
}

}  // namespace foothill::runtime
