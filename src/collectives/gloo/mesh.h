// Connections between all ranks, and Gloo's algorithms on them. PyTorch has its own Gloo, with the same
// symbols and other layouts, so ours lies in a module that binds to its own. Only plain data crosses this
// interface.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>

namespace foothill::hccl {

using Timeout = std::chrono::milliseconds;
inline constexpr Timeout kForever = std::chrono::hours(100'000);

using PeerAddress = std::array<char, 192>;
using Bytes = std::span<std::byte>;

// A failure is a std::exception. After a timeout, every call fails. Calls with different tags may overlap.
class Mesh {
 public:
  // A send or a receive that is under way.
  struct Request {
    virtual ~Request() = default;
    virtual void Finish(Timeout timeout) = 0;
  };
  struct Call {
    uint32_t tag;
    Timeout timeout;
  };
  using Combine = std::function<void(void* to, const void* a, const void* b, size_t count)>;

  virtual ~Mesh() = default;

  // Each rank gives every other this address, and connects to theirs in ascending order.
  virtual PeerAddress AddressFor(int peer) = 0;
  virtual void Connect(int peer, const PeerAddress& address) = 0;
  // Ends every wait, on any thread.
  virtual void Abort() = 0;
  // The same for the sends and receives with one rank.
  virtual void Disconnect(int peer) = 0;

  virtual std::unique_ptr<Request> Send(int peer, uint32_t tag, Bytes bytes) = 0;
  virtual std::unique_ptr<Request> Receive(int peer, uint32_t tag, Bytes bytes) = 0;

  virtual void AllReduce(Call call, Bytes in, Bytes out, size_t width, const Combine& combine) = 0;
  virtual void Broadcast(Call call, Bytes bytes, int root) = 0;
  // Each list has a size for each rank, whose parts follow each other. For the first, ours is in its place.
  virtual void AllGather(Call call, Bytes all, std::span<const int64_t> sizes) = 0;
  virtual void AllToAll(Call call, Bytes in, std::span<const int64_t> in_sizes, Bytes out,
                        std::span<const int64_t> out_sizes) = 0;
};

}  // namespace foothill::hccl

// It listens on `host`, which is an address in digits. `connect_timeout` limits each Connect.
extern "C" [[gnu::visibility("default")]] foothill::hccl::Mesh* foothillOpenMesh(
    const char* host, int rank, int size, foothill::hccl::Timeout connect_timeout);
