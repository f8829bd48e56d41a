// The only file that uses Gloo.
#include <gloo/allgatherv.h>
#include <gloo/allreduce.h>
#include <gloo/alltoallv.h>
#include <gloo/broadcast.h>
#include <gloo/transport/tcp/device.h>
#include <gloo/types.h>

#include <csignal>

#include "collectives/gloo/abortable.h"
#include "collectives/gloo/mesh.h"
#include "core/signals.h"

namespace foothill::hccl {
namespace {

// Gloo writes to its sockets on the calling thread, and one to a rank that has died would end the process.
class NoSigpipe {
 public:
  NoSigpipe() {
    sigemptyset(&pipe_);
    sigaddset(&pipe_, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &pipe_, &outer_);
  }
  NoSigpipe(const NoSigpipe&) = delete;
  NoSigpipe& operator=(const NoSigpipe&) = delete;
  ~NoSigpipe() {
    if (sigismember(&outer_, SIGPIPE) != 0) return;
    const timespec at_once{};
    sigtimedwait(&pipe_, nullptr, &at_once);
    pthread_sigmask(SIG_SETMASK, &outer_, nullptr);
  }

 private:
  sigset_t pipe_;
  sigset_t outer_;
};

// Gloo's own way to connect needs a store of keys and values, and only hands these addresses round.
struct Context : gloo::Context {
  Context(const char* host, int own_rank, int ranks, Timeout connect_timeout)
      : gloo::Context(own_rank, ranks) {
    const SignalsBlocked for_its_thread;
    device_ = gloo::transport::tcp::CreateDevice(host);
    const auto transport = device_->createContext(rank, size);
    // Gloo waits five times this for a connection. Each of our other waits has a timeout of its own.
    transport->setTimeout(connect_timeout / 5);
    transportContext_ = std::make_shared<AbortableTransport>(transport);
    for (int peer = 0; peer < size; ++peer) {
      if (peer != rank) transportContext_->createPair(peer);
    }
  }

  void Abort(int peer) { static_cast<AbortableTransport&>(*transportContext_).Abort(peer); }
};

struct Transfer final : Mesh::Request {
  void Finish(Timeout timeout) override { sends ? buffer->waitSend(timeout) : buffer->waitRecv(timeout); }

  std::unique_ptr<gloo::transport::UnboundBuffer> buffer;
  bool sends = false;
};

class GlooMesh final : public Mesh {
 public:
  GlooMesh(const char* host, int rank, int size, Timeout connect_timeout)
      : context_(std::make_shared<Context>(host, rank, size, connect_timeout)) {}

  PeerAddress AddressFor(int peer) override {
    const std::vector<char> bytes = context_->getPair(peer)->address().bytes();
    PeerAddress address{};
    static_assert(gloo::transport::Address::kMaxByteSize <= sizeof(address));
    std::ranges::copy(bytes, address.begin());
    return address;
  }

  void Connect(int peer, const PeerAddress& address) override {
    const NoSigpipe guard;
    gloo::transport::Pair& pair = *context_->getPair(peer);
    pair.connect({address.begin(), address.begin() + std::ssize(pair.address().bytes())});
  }

  void Abort() override { context_->Abort(AbortableTransport::kAll); }
  void Disconnect(int peer) override { context_->Abort(peer); }

  std::unique_ptr<Request> Send(int peer, uint32_t tag, Bytes bytes) override {
    return Post(peer, tag, bytes, true);
  }
  std::unique_ptr<Request> Receive(int peer, uint32_t tag, Bytes bytes) override {
    return Post(peer, tag, bytes, false);
  }

  void AllReduce(Call call, Bytes in, Bytes out, size_t width, const Combine& combine) override {
    gloo::AllreduceOptions options(context_);
    const auto set = [&]<class Word>(Word) {
      if (in.data() != out.data()) options.setInput(reinterpret_cast<Word*>(in.data()), in.size() / width);
      options.setOutput(reinterpret_cast<Word*>(out.data()), out.size() / width);
    };
    width == 1   ? set(uint8_t{})
    : width == 2 ? set(uint16_t{})
    : width == 4 ? set(uint32_t{})
                 : set(uint64_t{});
    options.setReduceFunction(
        [&](void* to, const void* a, const void* b, size_t count) { combine(to, a, b, count); });
    Run(gloo::allreduce, options, call);
  }

  void Broadcast(Call call, Bytes bytes, int root) override {
    gloo::BroadcastOptions options(context_);
    options.setOutput(bytes.data(), bytes.size());
    options.setRoot(root);
    Run(gloo::broadcast, options, call);
  }

  void AllGather(Call call, Bytes all, std::span<const int64_t> sizes) override {
    gloo::AllgathervOptions options(context_);
    options.setOutput(all.data(), {sizes.begin(), sizes.end()});
    Run(gloo::allgatherv, options, call);
  }

  void AllToAll(Call call, Bytes in, std::span<const int64_t> in_sizes, Bytes out,
                std::span<const int64_t> out_sizes) override {
    gloo::AlltoallvOptions options(context_);
    options.setInput(in.data(), {in_sizes.begin(), in_sizes.end()});
    options.setOutput(out.data(), {out_sizes.begin(), out_sizes.end()});
    Run(gloo::alltoallv, options, call);
  }

 private:
  template <class Algorithm, class Options>
  static void Run(Algorithm algorithm, Options& options, Call call) {
    const NoSigpipe guard;
    options.setTag(call.tag);
    options.setTimeout(call.timeout);
    algorithm(options);
  }

  std::unique_ptr<Request> Post(int peer, uint32_t tag, Bytes bytes, bool sends) {
    constexpr uint8_t kUnusedPrefix = 0x7F;
    const NoSigpipe guard;
    auto transfer = std::make_unique<Transfer>();
    transfer->buffer = context_->createUnboundBuffer(bytes.data(), bytes.size());
    transfer->sends = sends;
    const uint64_t slot = gloo::Slot::build(kUnusedPrefix, tag);
    if (sends) {
      transfer->buffer->send(peer, slot);
    } else {
      transfer->buffer->recv(peer, slot);
    }
    return transfer;
  }

  const std::shared_ptr<Context> context_;
};

}  // namespace
}  // namespace foothill::hccl

foothill::hccl::Mesh* foothillOpenMesh(const char* host, int rank, int size,
                                       foothill::hccl::Timeout connect_timeout) {
  return new foothill::hccl::GlooMesh(host, rank, size, connect_timeout);
}
