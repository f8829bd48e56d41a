// A TCP socket, for the rendezvous alone.
#pragma once

#include <netdb.h>
#include <unistd.h>

#include <string>
#include <utility>

#include "collectives/gloo/mesh.h"
#include "core/error.h"
#include "hccl/hccl_types.h"

namespace foothill::hccl {

class Socket {
 public:
  explicit Socket(int descriptor) : descriptor_(descriptor) {}
  Socket(Socket&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  Socket& operator=(Socket&&) = delete;
  ~Socket() {
    if (descriptor_ >= 0) close(descriptor_);
  }

  // Does `attach`, which is bind or connect. The result is closed if that fails, and errno says why.
  static Socket At(const std::string& host, int port, int (*attach)(int, const sockaddr*, socklen_t),
                   Timeout timeout) {
    const addrinfo hints{.ai_flags = AI_NUMERICHOST, .ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    FH_CHECK(getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &found) == 0, HCCL_E_PARA,
             "{:?} is not an address", host);
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> address(found, freeaddrinfo);
    Socket made(socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const timeval limit{std::chrono::ceil<std::chrono::seconds>(timeout).count(), 0};
    const int yes = 1;
    setsockopt(*made, SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof(limit));
    setsockopt(*made, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
    return *made >= 0 && TEMP_FAILURE_RETRY(attach(*made, found->ai_addr, found->ai_addrlen)) == 0
               ? std::move(made)
               : Socket(-1);
  }

  int operator*() const { return descriptor_; }

  // A failure shows at the next read.
  void Write(std::string_view bytes) const {
    for (ssize_t sent = 0; sent >= 0 && !bytes.empty(); bytes.remove_prefix(std::max<ssize_t>(sent, 0)))
      sent = TEMP_FAILURE_RETRY(send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL));
  }
  // Adds what has come, without waiting. False at the end.
  bool Read(std::string& bytes) const {
    std::array<char, 4096> some;
    const ssize_t count = recv(descriptor_, some.data(), some.size(), MSG_DONTWAIT);
    bytes.append(some.data(), std::max<ssize_t>(count, 0));
    return count > 0 || (count < 0 && (errno == EAGAIN || errno == EINTR));
  }

 private:
  int descriptor_;
};

}  // namespace foothill::hccl
