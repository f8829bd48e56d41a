#include "collectives/communicator.h"

#include "core/signals.h"

namespace foothill::hccl {

Communicator::Communicator(Identity given, const std::string& host, const Exchange& exchange)
    : identity(std::move(given)),
      messages_(OpenMesh(host, identity.rank, identity.size)),
      data_(OpenMesh(host, identity.rank, identity.size)),
      peers_(identity.size),
      caller_(runtime::WaitFlag::OfThisThread()) {
  std::vector<Addresses> ours(identity.size);
  for (int peer = 0; peer < identity.size; ++peer) {
    if (peer != identity.rank) ours[peer] = {messages_->AddressFor(peer), data_->AddressFor(peer)};
  }
  const std::vector<Addresses> theirs = exchange(ours);
  for (int peer = 0; peer < identity.size; ++peer) {
    if (peer == identity.rank) continue;
    try {
      messages_->Connect(peer, theirs[peer].messages);
      data_->Connect(peer, theirs[peer].data);
    } catch (const std::exception& error) {
      foothill::Fail(HCCL_E_TCP_CONNECT, "rank {} cannot be reached within HCCL_CONNECT_TIMEOUT: {}. {}",
                     peer, error.what(), kLoopbackHint);
    }
  }
  try {
    const SignalsBlocked blocked;
    for (int peer = 0; peer < identity.size; ++peer) {
      if (peer != identity.rank)
        listeners_.emplace_back([this, peer] {
          try {
            Listen(peer);
          } catch (const std::bad_alloc&) {  // The timeout remains.
          }
        });
    }
  } catch (const std::exception&) {
    Close();
    throw;
  }
}

std::vector<Addresses> Communicator::Introduce(uint64_t sub_id, std::span<const uint32_t> ranks,
                                               const std::vector<Addresses>& ours) {
  const std::string members = fmt::format("{}", ranks);
  Message introduction{
      .kind = Message::Kind::kIntroduction, .number = sub_id, .offer = std::hash<std::string>()(members)};
  introduction.SetText(members);
  for (size_t i = 0; i < ranks.size(); ++i) {
    introduction.addresses = ours[i];
    Send(static_cast<int>(ranks[i]), introduction);
  }
  const runtime::Time deadline = runtime::Time::clock::now() + ConnectTimeout();
  std::vector<Addresses> theirs;
  for (const uint32_t rank : ranks) {
    std::unique_lock lock(mutex_);
    Peer& peer = peers_[rank];
    const bool is_own = std::cmp_equal(rank, identity.rank);
    FH_CHECK(changed_.wait_until(
                 lock, deadline,
                 [&] { return is_own || peer.introductions.contains(sub_id) || !peer.exit_reason.empty(); }),
             HCCL_E_TIMEOUT, "rank {} of the parent has not joined within HCCL_CONNECT_TIMEOUT", rank);
    FH_CHECK(is_own || peer.introductions.contains(sub_id), HCCL_E_REMOTE, "rank {} of the parent {}", rank,
             peer.exit_reason);
    const Message answer =
        is_own ? introduction : peer.introductions.extract(peer.introductions.lower_bound(sub_id)).mapped();
    FH_CHECK(answer.offer == introduction.offer, HCCL_E_PARA,
             "rankIds is {} here but {} on rank {} of the parent", members, answer.text.data(), rank);
    theirs.push_back(answer.addresses);
  }
  return theirs;
}

uint64_t Communicator::Issue(Channel channel, int peer) {
  const auto caller = runtime::WaitFlag::OfThisThread();
  const std::lock_guard lock(mutex_);
  has_many_callers_ |= std::exchange(has_calls_, true) && caller != caller_;
  caller_ = caller;
  return peers_[channel == Channel::kCollectives ? identity.rank : peer]
      .issued[static_cast<size_t>(channel)]++;
}

bool Communicator::IsHostWaiting() {
  const std::lock_guard lock(mutex_);
  return !has_many_callers_ && caller_->is_set;
}

void Communicator::Send(int peer, Message message) {
  if (peer == identity.rank) return;
  try {
    messages_->Send(peer, 0, std::as_writable_bytes(std::span(&message, 1)))->Finish(identity.timeout);
  } catch (const std::bad_alloc&) {
    throw;                           // The connection is sound, so nothing else would tell of the loss.
  } catch (const std::exception&) {  // Its listener fails too.
  }
}

void Communicator::SendToAll(const Message& message) {
  for (int peer = 0; peer < identity.size; ++peer) {
    try {
      Send(peer, message);
    } catch (const std::bad_alloc&) {  // The others may still be told.
    }
  }
}

void Communicator::Fail(HcclResult status, const std::string& reason) {
  if (!NoteFailure({status, reason})) return;
  Message message{.kind = Message::Kind::kFailure, .value = status};
  message.SetText(reason);
  SendToAll(message);
  data_->Abort();
}

bool Communicator::NoteFailure(const Error& error) {
  const std::lock_guard lock(mutex_);
  if (failure_) return false;
  failure_ = error;
  changed_.notify_all();
  // Most programs print only a status.
  if (!is_closed_)
    std::fputs(
        fmt::format("foothill: rank {} of {}: {}\n", identity.rank, identity.name, error.what()).c_str(),
        stderr);
  return true;
}

std::optional<Error> Communicator::failure() {
  const std::lock_guard lock(mutex_);
  return failure_;
}

void Communicator::Close() noexcept {
  if (Inspect([this](auto& /*peers*/) { return std::exchange(is_closed_, true); })) return;
  try {
    NoteFailure({HCCL_E_UNAVAIL, "the communicator was destroyed with work pending"});
    SendToAll({Message::Kind::kGoodbye});
  } catch (const std::bad_alloc&) {  // The others then take us to have exited.
    changed_.notify_all();
  }
  messages_->Abort();
  data_->Abort();
  for (std::thread& listener : listeners_) listener.join();
}

// It never sends, so it is always about to receive, and a peer that sends never waits long.
void Communicator::Listen(int peer) {
  try {
    for (Message message{}; message.kind != Message::Kind::kGoodbye; Dispatch(peer, message))
      messages_->Receive(peer, 0, std::as_writable_bytes(std::span(&message, 1)))->Finish(kForever);
  } catch (const std::exception&) {
    Inspect([peer](auto& peers) { peers[peer].exit_reason = "has exited"; });
    changed_.notify_all();
  }
  messages_->Disconnect(peer);
  // If it had done its part of a transfer, the rest will soon be over. If not, Gloo may never notice.
  constexpr std::chrono::seconds kGrace(2);
  std::unique_lock lock(mutex_);
  for (int seen = 0; seen != 2; seen = peers_[peer].transfers > 0 ? seen + 1 : 0) {
    if (changed_.wait_for(lock, kGrace, [this] { return failure_ || is_closed_; })) return;
  }
  const std::string reason = fmt::format("rank {} {} during a transfer", peer, peers_[peer].exit_reason);
  lock.unlock();
  Fail(HCCL_E_REMOTE, reason);
}

void Communicator::Dispatch(int peer, const Message& message) {
  if (message.kind == Message::Kind::kFailure && NoteFailure({message.value, message.text.data()}))
    data_->Abort();
  const std::lock_guard lock(mutex_);
  Peer& known = peers_[peer];
  if (message.kind == Message::Kind::kHeader)
    known.headers[{message.channel, message.number, message.replay}] = message;
  if (message.kind == Message::Kind::kIntroduction) known.introductions.emplace(message.number, message);
  if (message.kind == Message::Kind::kStall)
    std::tie(known.stall, known.stalled_at) = std::pair(message, runtime::Time::clock::now());
  if (message.kind == Message::Kind::kGoodbye) known.exit_reason = "has destroyed the communicator";
  changed_.notify_all();
}

}  // namespace foothill::hccl
