// A context owns streams on one device. Each thread has at most one current context.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "runtime/stream.h"

namespace foothill::runtime {

class Context {
 public:
  // Gives a context that has a handle and a default stream.
  static std::shared_ptr<Context> Create(int device);

  explicit Context(int device) : device_(device) {}

  Handle handle() const { return handle_; }
  int device() const { return device_; }
  bool alive() const { return alive_; }

  const std::shared_ptr<Stream>& default_stream() const { return default_stream_; }
  std::shared_ptr<Stream> CreateStream(uint32_t flags);
  void DestroyStream(Handle handle, Stream::Pending pending);

  // A stream of this context, to queue work on. Null means the default stream.
  std::shared_ptr<Stream> OwnStream(Handle handle) const;

  // A stream of any context, to wait for.
  std::shared_ptr<Stream> AnyStream(Handle handle) const;

  // Waits for every stream, then throws the first failure among them.
  void Synchronize() const;

  // Finishes the queued work, and leaves every thread that uses this context with none.
  void Destroy();

 private:
  std::vector<std::shared_ptr<Stream>> Streams() const;

  const Handle handle_ = NewHandle();
  const int device_;
  std::atomic<bool> alive_ = true;
  std::shared_ptr<Stream> default_stream_;
  mutable std::mutex mutex_;
  std::vector<std::shared_ptr<Stream>> streams_;  // The default one first.
};

// Refuses the call if this thread has no live context.
Context& CurrentContext();

void SetCurrentContext(std::shared_ptr<Context> context);

}  // namespace foothill::runtime
