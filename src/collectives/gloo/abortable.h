// Gloo's transport, with waits that another thread can end. When a connection breaks, Gloo itself fails the
// transfers that have not begun, but lets one that is half done wait for its timeout.
#pragma once

#include <gloo/transport/context.h>

#include <mutex>
#include <set>
#include <stdexcept>
#include <vector>

namespace foothill::hccl {

class AbortableTransport final : public gloo::transport::Context {
 public:
  static constexpr int kAll = -1;

  explicit AbortableTransport(std::shared_ptr<Context> inner)
      : Context(inner->rank, inner->size), inner_(std::move(inner)), is_forsaken_(size) {}

  std::unique_ptr<gloo::transport::Pair>& getPair(int peer) override { return inner_->getPair(peer); }
  std::unique_ptr<gloo::transport::Pair>& createPair(int peer) override { return inner_->createPair(peer); }
  std::unique_ptr<gloo::transport::UnboundBuffer> createUnboundBuffer(void* data, size_t bytes) override {
    return std::make_unique<Buffer>(*this, data, bytes);
  }

  // For good. With a peer, it concerns the buffers whose latest transfer is with that one.
  void Abort(int peer) noexcept {
    // A wait that times out is the one public way to close all connections with an error.
    try {
      if (peer == kAll) inner_->createUnboundBuffer(nullptr, 0)->waitRecv(std::chrono::milliseconds(1));
    } catch (const std::exception&) {  // As intended.
    }
    const std::lock_guard lock(mutex_);
    if (peer == kAll) is_aborted_ = true;
    if (peer != kAll) is_forsaken_[peer] = true;
    for (Buffer* buffer : buffers_) {
      if (peer != kAll && buffer->peer != peer) continue;
      buffer->abortWaitRecv();
      buffer->abortWaitSend();
    }
  }

 private:
  struct Buffer final : gloo::transport::UnboundBuffer {
    Buffer(AbortableTransport& transport, void* data, size_t bytes)
        : UnboundBuffer(data, bytes),
          owner(transport),
          inner(owner.inner_->createUnboundBuffer(data, bytes)) {
      const std::lock_guard lock(owner.mutex_);
      owner.buffers_.insert(this);
    }
    ~Buffer() override {
      const std::lock_guard lock(owner.mutex_);
      owner.buffers_.erase(this);
    }

    bool waitRecv(int* from, std::chrono::milliseconds timeout) override {
      return Require(inner->waitRecv(from, timeout));
    }
    bool waitSend(int* to, std::chrono::milliseconds timeout) override {
      return Require(inner->waitSend(to, timeout));
    }
    void abortWaitRecv() override { inner->abortWaitRecv(); }
    void abortWaitSend() override { inner->abortWaitSend(); }
    void send(int to, uint64_t slot, size_t offset, size_t bytes) override {
      inner->send(Address(to), slot, offset, bytes);
    }
    void recv(int from, uint64_t slot, size_t offset, size_t bytes) override {
      inner->recv(Address(from), slot, offset, bytes);
    }
    void recv(std::vector<int> from, uint64_t slot, size_t offset, size_t bytes) override {
      Address(kAll);
      inner->recv(from, slot, offset, bytes);
    }

    int Address(int other) {
      const std::lock_guard lock(owner.mutex_);
      Require(!owner.is_aborted_ && (other == kAll || !owner.is_forsaken_[other]));
      return peer = other;
    }
    static bool Require(bool goes_on) {
      return goes_on ? true : throw std::runtime_error("the transfer was aborted");
    }

    AbortableTransport& owner;
    const std::unique_ptr<UnboundBuffer> inner;
    int peer = kAll;
  };

  const std::shared_ptr<Context> inner_;
  std::set<Buffer*> buffers_;
  bool is_aborted_ = false;
  std::vector<bool> is_forsaken_;  // Made ahead, since a lack of memory may be the reason to abort.
};

}  // namespace foothill::hccl
