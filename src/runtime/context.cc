#include "runtime/context.h"

#include <pthread.h>

#include <cstdlib>

namespace foothill::runtime {
namespace {

// A thread_local with a destructor would be gone when the destructors of a client's statics call us. A
// pthread key is released at the end of a thread, but not by exit.
class ThreadContext {
 public:
  ThreadContext() {
    pthread_key_create(&key_, [](void* owner) {
      current = nullptr;
      delete static_cast<std::shared_ptr<Context>*>(owner);
    });
  }

  void Set(std::shared_ptr<Context> context) const {
    auto* owner = static_cast<std::shared_ptr<Context>*>(pthread_getspecific(key_));
    if (owner == nullptr) pthread_setspecific(key_, owner = new std::shared_ptr<Context>());
    current = context.get();
    *owner = std::move(context);
  }

  static inline thread_local Context* current = nullptr;

 private:
  pthread_key_t key_{};
};

// No work may be in the thread pool when the pool's own library is torn down, which is after this runs.
[[gnu::destructor]] void StopStreams() {
  for (const auto& stream : HandleTable<Stream>::Get().All()) stream->Close(Stream::Pending::kDiscard);
}

}  // namespace

std::shared_ptr<Context> Context::Create(int device) {
  auto context = std::make_shared<Context>(device);
  context->default_stream_ = context->CreateStream(0);
  HandleTable<Context>::Get().Add(context->handle(), context);
  return context;
}

std::shared_ptr<Stream> Context::CreateStream(uint32_t flags) {
  auto stream = std::make_shared<Stream>(handle_, flags);
  const std::lock_guard lock(mutex_);
  FH_CHECK(alive_, ACL_ERROR_RT_CONTEXT_NULL, "the current context has been destroyed");
  streams_.push_back(stream);
  HandleTable<Stream>::Get().Add(stream->handle(), stream);
  return stream;
}

void Context::DestroyStream(Handle handle, Stream::Pending pending) {
  const std::shared_ptr<Stream> stream = OwnStream(handle);
  FH_CHECK(stream != default_stream_, ACL_ERROR_RT_PARAM_INVALID,
           "stream is the default stream, which ends only with its context");
  stream->Close(pending);
  HandleTable<Stream>::Get().Remove(handle);
  const std::lock_guard lock(mutex_);
  std::erase(streams_, stream);
}

std::shared_ptr<Stream> Context::OwnStream(Handle handle) const {
  std::shared_ptr<Stream> stream = AnyStream(handle);
  FH_CHECK(stream->context() == handle_, ACL_ERROR_RT_STREAM_CONTEXT,
           "stream {} belongs to context {} but the current one is {}", handle, stream->context(), handle_);
  return stream;
}

std::shared_ptr<Stream> Context::AnyStream(Handle handle) const {
  if (handle == nullptr) return default_stream_;
  std::shared_ptr<Stream> stream = HandleTable<Stream>::Get().Find(handle);
  FH_CHECK(stream, ACL_ERROR_RT_INVALID_HANDLE, "stream is {}, which is not a live stream", handle);
  return stream;
}

void Context::Synchronize() const {
  std::exception_ptr first_failure;
  for (const auto& stream : Streams()) {
    try {
      stream->Synchronize();
    } catch (const Error&) {
      if (!first_failure) first_failure = std::current_exception();
    }
  }
  if (first_failure) std::rethrow_exception(first_failure);
}

void Context::Destroy() {
  FH_CHECK(alive_.exchange(false), ACL_ERROR_RT_CONTEXT_RELEASE_ERROR,
           "the context is being destroyed already");
  for (const auto& stream : Streams()) {
    stream->Close(Stream::Pending::kFinish);
    HandleTable<Stream>::Get().Remove(stream->handle());
  }
  HandleTable<Context>::Get().Remove(handle_);
}

std::vector<std::shared_ptr<Stream>> Context::Streams() const {
  const std::lock_guard lock(mutex_);
  return streams_;
}

Context& CurrentContext() {
  Context* context = ThreadContext::current;
  FH_CHECK(context != nullptr && context->alive(), ACL_ERROR_RT_CONTEXT_NULL,
           "this thread has no context; call aclrtSetDevice or aclrtSetCurrentContext on it first");
  return *context;
}

void SetCurrentContext(std::shared_ptr<Context> context) {
  Immortal<ThreadContext>().Set(std::move(context));
}

}  // namespace foothill::runtime
