#include "collectives/meeting.h"

#include <fcntl.h>
#include <netdb.h>
#include <poll.h>
#include <sys/random.h>
#include <unistd.h>

#include <cstring>
#include <list>
#include <map>
#include <thread>

#include "collectives/socket.h"
#include "core/error.h"
#include "core/signals.h"
#include "runtime/signal.h"

namespace foothill::hccl {
namespace {

using runtime::Time;
using Secret = std::array<uint64_t, 4>;
using HostText = std::array<char, 64>;

// What a root info holds. The mark changes with any of these formats.
struct Invitation {
  static constexpr std::array<char, 16> kMark = {"Foothill ranks1"};

  std::array<char, 16> mark;
  uint64_t id;
  Secret secret;
  HostText host;
  int32_t port;
};

// A rank sends this, and then its addresses.
struct Hello {
  Secret secret;
  int64_t patience_ms;
  int32_t rank;
  int32_t size;
  int32_t device;
  HostText host;
};

template <class T>
std::string_view BytesOf(const T* items, size_t count = 1) {
  return {reinterpret_cast<const char*>(items), count * sizeof(T)};
}

int MillisecondsTo(Time deadline) {
  return static_cast<int>(
      std::clamp<int64_t>(std::chrono::ceil<Timeout>(deadline - Time::clock::now()).count(), 0, INT32_MAX));
}

// It never waits for one guest, so a stranger can hold nobody up. Its answer is a status, and then the
// addresses or the reason.
class Usher {
 public:
  Usher(Socket listener, const Invitation& invitation)
      : listener_(std::move(listener)), invitation_(invitation) {}

  void Run() {
    while (!is_over_ && Time::clock::now() < deadline_) {
      std::vector<pollfd> waits = {{*listener_, POLLIN, 0}};
      for (const Guest& guest : guests_) waits.push_back({*guest.socket, POLLIN, 0});
      poll(waits.data(), waits.size(), MillisecondsTo(deadline_));
      guests_.remove_if([this](Guest& guest) { return !Hear(guest); });
      if (waits[0].revents != 0) Admit();
      if (!verdict_.empty()) TurnAllAway();
    }
    if (is_over_ || !verdict_.empty()) return;
    std::vector<int> missing;
    for (int rank = 0; rank < size_; ++rank) {
      if (!ranks_.contains(rank)) missing.push_back(rank);
    }
    Decide(HCCL_E_TIMEOUT, fmt::format("the ranks {} of {} have not joined within HCCL_CONNECT_TIMEOUT. {}",
                                       missing, size_, kLoopbackHint));
    TurnAllAway();
  }

 private:
  struct Guest {
    Socket socket;
    std::string bytes;
    std::optional<Hello> hello;  // Once it has shown the secret.
    bool has_joined = false;
  };

  void Admit() {
    constexpr int64_t kMostStrangers = 128;
    Socket socket(accept4(*listener_, nullptr, nullptr, SOCK_CLOEXEC));
    if (*socket < 0) return std::this_thread::sleep_for(Timeout(10));  // There may be no descriptor left.
    guests_.push_back({std::move(socket)});
    const auto is_stranger = [](const Guest& guest) { return !guest.hello; };
    if (std::ranges::count_if(guests_, is_stranger) > kMostStrangers)
      guests_.erase(std::ranges::find_if(guests_, is_stranger));
  }

  // False if it is to be dropped.
  bool Hear(Guest& guest) {
    if (!guest.socket.Read(guest.bytes)) {
      if (!guest.has_joined || is_over_) return false;
      ranks_.erase(guest.hello->rank);
      Decide(HCCL_E_REMOTE, fmt::format("rank {} has exited before all had joined", guest.hello->rank));
      return false;
    }
    if (guest.bytes.size() < sizeof(Hello) || guest.has_joined) return true;
    Hello hello{};
    std::memcpy(&hello, guest.bytes.data(), sizeof(hello));
    // Its time tells nothing of how near a guess was.
    uint64_t difference = 0;
    for (size_t i = 0; i < hello.secret.size(); ++i) difference |= hello.secret[i] ^ invitation_.secret[i];
    if (difference != 0 || hello.rank < 0 || hello.rank >= hello.size || hello.size > kMostRanks)
      return false;
    if (is_over_) return false;
    hello.host.back() = '\0';
    guest.hello = hello;
    if (guest.bytes.size() >= sizeof(Hello) + hello.size * sizeof(Addresses)) Join(guest);
    return true;
  }

  void Join(Guest& guest) {
    const Hello& hello = *guest.hello;
    guest.has_joined = true;
    ++joined_;
    size_ = std::max(size_, hello.size);
    deadline_ = std::min(deadline_, Time::clock::now() + Timeout(hello.patience_ms));
    for (const auto& [rank, other] : ranks_) Compare(*other->hello, hello);
    if (!verdict_.empty()) return;
    ranks_[hello.rank] = &guest;
    if (std::ssize(ranks_) < size_) return;
    for (const auto& [rank, to] : ranks_) {
      std::string answer(1, HCCL_SUCCESS);
      for (const auto& [other, from] : ranks_)
        answer += from->bytes.substr(sizeof(Hello) + rank * sizeof(Addresses), sizeof(Addresses));
      to->socket.Write(answer);
    }
    ranks_.clear();
    is_over_ = true;
  }

  void Compare(const Hello& a, const Hello& b) {
    const std::string_view host = a.host.data();
    if (a.size != b.size)
      Decide(HCCL_E_PARA,
             fmt::format("nRanks is {} on rank {} but {} on rank {}", a.size, a.rank, b.size, b.rank));
    if (a.rank == b.rank) Decide(HCCL_E_PARA, fmt::format("two callers claim to be rank {}", a.rank));
    if (host == b.host.data() && a.device == b.device)
      Decide(HCCL_E_PARA, fmt::format("ranks {} and {} are both on device {} of {}; each must select its "
                                      "own, and FOOTHILL_DEVICES sets how many there are",
                                      a.rank, b.rank, a.device, host));
    if (IsLoopback(host) != IsLoopback(b.host.data()))
      Decide(HCCL_E_PARA, fmt::format("rank {} listens on {} but rank {} on {}. {}", a.rank, host, b.rank,
                                      b.host.data(), kLoopbackHint));
  }

  // The first reason stands.
  void Decide(HcclResult status, const std::string& reason) {
    if (verdict_.empty()) verdict_ = static_cast<char>(status) + reason;
  }

  // Those that come later are told too.
  void TurnAllAway() {
    ranks_.clear();
    for (const Guest& guest : guests_) {
      if (guest.has_joined) guest.socket.Write(verdict_);
    }
    guests_.remove_if([](const Guest& guest) { return guest.has_joined; });
    is_over_ |= joined_ >= size_;
  }

  const Socket listener_;
  const Invitation invitation_;
  std::list<Guest> guests_;
  std::map<int, const Guest*> ranks_;
  int size_ = 0;
  int joined_ = 0;
  Time deadline_ = Time::max();
  std::string verdict_;
  bool is_over_ = false;
};

Invitation InvitationIn(const HcclRootInfo& info) {
  Invitation invitation{};
  std::memcpy(&invitation, info.internal, sizeof(invitation));
  FH_CHECK(invitation.mark == Invitation::kMark, HCCL_E_PARA,
           "rootInfo is not one that HcclGetRootInfo of this release has made");
  invitation.host.back() = '\0';
  return invitation;
}

Socket Listen(const std::string& host) {
  constexpr int kPorts = 32;
  const std::optional<int> base = BasePort();
  for (int i = 0; i < kPorts; ++i) {
    Socket socket = Socket::At(host, base ? *base + i : 0, bind, std::chrono::seconds(5));
    if (*socket >= 0 && listen(*socket, SOMAXCONN) == 0 && fcntl(*socket, F_SETFL, O_NONBLOCK) == 0)
      return socket;
  }
  Fail(HCCL_E_UNAVAIL, "no port on {} is free: {}", host, std::strerror(errno));
}

}  // namespace

HcclRootInfo OpenMeeting() {
  const std::string host = OwnHost();
  Socket listener = Listen(host);
  // The port lies in the same place for IPv4.
  sockaddr_in6 address{};
  socklen_t size = sizeof(address);
  getsockname(*listener, reinterpret_cast<sockaddr*>(&address), &size);
  Invitation invitation{.mark = Invitation::kMark, .port = ntohs(address.sin6_port)};
  host.copy(invitation.host.data(), invitation.host.size() - 1);
  FH_CHECK(getentropy(&invitation.id, sizeof(invitation.id)) == 0 &&
               getentropy(&invitation.secret, sizeof(Secret)) == 0,
           HCCL_E_SYSCALL, "the system has no random numbers");

  const SignalsBlocked blocked;
  std::thread([usher = std::make_unique<Usher>(std::move(listener), invitation)] {
    try {
      usher->Run();
    } catch (const std::bad_alloc&) {  // The ranks see their connections end.
    }
  }).detach();
  HcclRootInfo info{};
  std::memcpy(info.internal, &invitation, sizeof(invitation));
  return info;
}

uint64_t IdOf(const HcclRootInfo& info) { return InvitationIn(info).id; }

std::vector<Addresses> Meet(const HcclRootInfo& info, const std::string& host, int device, int rank,
                            const std::vector<Addresses>& ours) {
  const Invitation invitation = InvitationIn(info);
  const Timeout patience = ConnectTimeout();
  // So that the meeting's own verdict comes first.
  const Time deadline = Time::clock::now() + patience + std::chrono::seconds(5);
  const Socket socket = Socket::At(invitation.host.data(), invitation.port, connect, patience);
  FH_CHECK(*socket >= 0, HCCL_E_TCP_CONNECT,
           "the maker of rootInfo cannot be reached at port {} of {}: {}. It may have exited, and a root "
           "info serves only once. {}",
           invitation.port, invitation.host.data(), std::strerror(errno), kLoopbackHint);
  Hello hello{invitation.secret, patience.count(), rank, static_cast<int32_t>(ours.size()), device, {}};
  host.copy(hello.host.data(), hello.host.size() - 1);
  socket.Write(std::string(BytesOf(&hello)).append(BytesOf(ours.data(), ours.size())));

  std::string answer;
  for (pollfd wait{*socket, POLLIN, 0}; socket.Read(answer); poll(&wait, 1, MillisecondsTo(deadline)))
    FH_CHECK(Time::clock::now() < deadline, HCCL_E_TIMEOUT,
             "the maker of rootInfo has not answered within HCCL_CONNECT_TIMEOUT");
  FH_CHECK(answer.empty() || answer[0] == HCCL_SUCCESS, answer[0], "{}", answer.substr(1));
  std::vector<Addresses> theirs(ours.size());
  FH_CHECK(answer.size() == 1 + theirs.size() * sizeof(Addresses), HCCL_E_REMOTE,
           "the maker of rootInfo has exited, or does not know its secret");
  std::memcpy(theirs.data(), &answer[1], answer.size() - 1);
  return theirs;
}

}  // namespace foothill::hccl
