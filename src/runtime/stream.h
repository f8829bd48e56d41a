// An in-order queue of work.
#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>

#include "runtime/handles.h"
#include "runtime/job.h"

namespace foothill::runtime {

// Whoever is free runs the work at the front: the caller if the work is small and the stream idle, a thread
// that synchronizes, or else the stream's own thread, which starts when first needed and sleeps when idle.
class Stream : public std::enable_shared_from_this<Stream> {
 public:
  Stream(Handle context, uint32_t flags) : context_(context), flags_(flags) {}

  Handle handle() const { return handle_; }
  Handle context() const { return context_; }
  uint32_t flags() const { return flags_; }

  void Submit(Job&& job);

  // Waits for the work that is queued now. Then throws the earliest failure that nobody has been told of.
  void Synchronize();

  bool IsIdle() const;

  enum class Pending : uint8_t { kFinish, kDiscard };

  // Takes no more work, and lets the thread end.
  void Close(Pending pending);

 private:
  using Lock = std::unique_lock<std::mutex>;

  void Run(Lock& lock, const Job& job);
  void RunFront(Lock& lock);
  void Drain(Lock& lock);
  void Serve();

  const Handle handle_ = NewHandle();
  const Handle context_;
  const uint32_t flags_;

  mutable std::mutex mutex_;
  std::condition_variable work_ready_;
  std::condition_variable progress_;
  std::deque<Job> queue_;
  uint64_t submitted_ = 0;
  uint64_t finished_ = 0;
  bool running_ = false;
  bool has_thread_ = false;
  bool dozing_ = false;
  bool closed_ = false;
  std::exception_ptr failure_;
  const char* failed_job_ = nullptr;
};

}  // namespace foothill::runtime
