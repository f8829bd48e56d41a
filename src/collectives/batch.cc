#include "collectives/batch.h"

#include <list>

#include "collectives/deadlock.h"

namespace foothill::hccl {
namespace {

using runtime::Time;

// The stream has given up, so the peers must not wait.
void Abandon(const Operation& operation) noexcept {
  try {
    Communicator& communicator = *operation.communicator;
    communicator.Fail(HCCL_E_REMOTE,
                      fmt::format("rank {} has abandoned {}", communicator.identity.rank, operation.call));
  } catch (const std::bad_alloc&) {  // The peers then time out.
  }
}

// One run of an operation. It sends its headers, collects those of its peers, and only then moves data, since
// Gloo would end the process if their sizes differed.
class Handshake {
 public:
  explicit Handshake(std::shared_ptr<const Operation> given) : operation(std::move(given)) {
    for (const Operation::Terms& terms : operation->terms) awaited_.push_back(&terms);
  }

  void Announce() const {
    for (const Operation::Terms& terms : operation->terms) communicator_.Send(terms.peer, HeaderFor(terms));
  }

  // True when all have come, and agree.
  bool Collect(Timeout moment) {
    HcclResult status = HCCL_E_PARA;
    std::string reason;
    communicator_.Await(moment, [&](std::vector<Communicator::Peer>& peers) {
      std::erase_if(awaited_, [&](const Operation::Terms* terms) {
        auto header =
            peers[terms->peer].headers.extract({Opposite(operation->channel()), operation->number, replay_});
        if (header && reason.empty()) reason = Disagreement(*terms, header.mapped());
        return !header.empty();
      });
      for (const Operation::Terms* terms : awaited_) {
        if (!reason.empty() || peers[terms->peer].exit_reason.empty()) continue;
        status = HCCL_E_REMOTE;
        reason = fmt::format("{}, which {}", Waiting(*terms), peers[terms->peer].exit_reason);
      }
      return awaited_.empty() || !reason.empty();
    });
    if (reason.empty() && !awaited_.empty() && Time::clock::now() - start_ > communicator_.identity.timeout) {
      status = HCCL_E_TIMEOUT;
      reason = fmt::format("{}, which has not come within the {} s of HCCL_EXEC_TIMEOUT",
                           Waiting(*awaited_[0]), communicator_.identity.timeout.count() / 1000);
    }
    if (!reason.empty()) communicator_.Fail(status, reason);
    RequireHealthy();
    return awaited_.empty();
  }

  void ListMissing(std::vector<MissingHeader>& missing) const {
    for (const Operation::Terms* terms : awaited_) missing.push_back({operation, terms});
  }

  void Begin() {
    Guarded([this] { transfer_.emplace(*operation, replay_); });
  }
  void Finish() {
    Guarded([this] { transfer_->Finish(); });
  }
  bool has_begun() const { return transfer_.has_value(); }

  const std::shared_ptr<const Operation> operation;

 private:
  void CountTransfers(int more) {
    communicator_.Inspect([&](auto& peers) {
      for (const Operation::Terms& terms : operation->terms) peers[terms.peer].transfers += more;
    });
  }

  Message HeaderFor(const Operation::Terms& terms) const {
    // A send meets a receive, but a collective only its namesake.
    const std::string call = operation->channel() == Channel::kCollectives ? operation->call : "";
    Message header{.kind = Message::Kind::kHeader,
                   .channel = operation->channel(),
                   .number = operation->number,
                   .replay = replay_,
                   .offer = std::hash<std::string>()(call + terms.offer),
                   .expectation = std::hash<std::string>()(call + terms.expectation)};
    header.SetText(operation->Title(terms));
    return header;
  }

  // Empty if there is none.
  std::string Disagreement(const Operation::Terms& terms, const Message& theirs) const {
    const Message ours = HeaderFor(terms);
    if (ours.offer == theirs.expectation && ours.expectation == theirs.offer) return "";
    return fmt::format("the ranks disagree on their call #{}: rank {} has {:.300} but rank {} has {:.300}",
                       operation->number + 1, communicator_.identity.rank, ours.text.data(), terms.peer,
                       theirs.text.data());
  }

  std::string Waiting(const Operation::Terms& terms) const {
    return fmt::format("rank {} waits in {:.300} for rank {}", communicator_.identity.rank,
                       operation->Title(terms), terms.peer);
  }

  void RequireHealthy() const {
    if (const std::optional<Error> failure = communicator_.failure())
      Fail(failure->status() == HCCL_E_TIMEOUT ? ACL_ERROR_RT_TASK_TIMEOUT : ACL_ERROR_RT_INTERNAL_ERROR,
           "{}{}", failure->status() == HCCL_E_PARA ? WordingOf(Blame::kCaller) : "", failure->what());
  }

  template <class Move>
  void Guarded(Move move) {
    try {
      CountTransfers(1);
      move();
      CountTransfers(-1);
    } catch (const std::bad_alloc&) {
      throw;  // The cause is here, so there is no news to wait for.
    } catch (const std::exception& error) {
      // Gloo names an address at best. The news of which rank has gone, or why, is on its way.
      std::string cause = error.what();
      communicator_.Await(5 * Stall::kHeartbeat, [&](const std::vector<Communicator::Peer>& peers) {
        const auto gone = std::ranges::find_if(
            operation->terms, [&](const auto& terms) { return !peers[terms.peer].exit_reason.empty(); });
        if (gone != operation->terms.end())
          cause = fmt::format("rank {} {}", gone->peer, peers[gone->peer].exit_reason);
        return gone != operation->terms.end();
      });
      communicator_.Fail(HCCL_E_REMOTE, fmt::format("{} broke off on rank {}: {}", operation->call,
                                                    communicator_.identity.rank, cause));
      RequireHealthy();
    }
  }

  Communicator& communicator_ = *operation->communicator;
  const uint64_t replay_ = operation->replays++;
  const Time start_ = Time::clock::now();
  std::vector<const Operation::Terms*> awaited_;
  std::optional<DataTransfer> transfer_;
};

// One run of all the operations of a task.
class Batch {
 public:
  explicit Batch(const Operations& operations) : stall_(operations[0]->communicator->identity.device) {
    for (const auto& operation : operations) unfinished_.emplace_back(operation).Announce();
  }
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;
  ~Batch() {
    for (const Handshake& handshake : unfinished_) Abandon(*handshake.operation);
  }

  // Goes on for a moment. True when all is over.
  bool Advance() {
    Handshake* first_waiting = nullptr;
    bool has_collective_before = false;
    for (Handshake& handshake : unfinished_) {
      if (handshake.has_begun()) continue;
      const bool is_collective = handshake.operation->channel() == Channel::kCollectives;
      const bool is_ready = handshake.Collect({});
      if (!is_ready && first_waiting == nullptr) first_waiting = &handshake;
      if (is_ready && !(is_collective && has_collective_before)) {
        stall_.Clear();
        handshake.Begin();
      }
      has_collective_before |= is_collective && !handshake.has_begun();
    }
    if (first_waiting != nullptr) {
      // With several, another may be ready first.
      if (!first_waiting->Collect(unfinished_.size() == 1 ? Stall::kHeartbeat : Timeout(2))) Heartbeat();
      return false;
    }
    stall_.Clear();
    for (; !unfinished_.empty(); unfinished_.pop_front()) unfinished_.front().Finish();
    return true;
  }

 private:
  void Heartbeat() {
    if (Time::clock::now() < next_heartbeat_) return;
    next_heartbeat_ = Time::clock::now() + Stall::kHeartbeat * 9 / 10;
    std::vector<MissingHeader> missing;
    for (const Handshake& handshake : unfinished_) handshake.ListMissing(missing);
    stall_.Heartbeat(std::move(missing));
  }

  Stall stall_;
  Time next_heartbeat_ = Time::clock::now() + std::chrono::seconds(1);
  std::list<Handshake> unfinished_;
};

}  // namespace

runtime::Task TaskOf(const char* call, Operations operations) {
  // Collectives run one after another, so all ranks must take those of a group in the same order.
  std::ranges::stable_sort(operations, {},
                           [](const auto& operation) { return operation->communicator->identity.id; });
  constexpr int64_t kCopiesPerByte = 8;  // A socket is that much slower than memory.
  int64_t cost = 0;
  for (const auto& operation : operations)
    cost += kCopiesPerByte * std::max(operation->in.Bounds().size(), operation->out.Bounds().size());
  // A graph replays a copy, which has not begun.
  auto is_over = [operations = std::move(operations), run = std::shared_ptr<Batch>()]() mutable {
    try {
      if (!run) run = std::make_shared<Batch>(operations);
      return run->Advance();
    } catch (const std::bad_alloc&) {
      for (const auto& operation : operations) Abandon(*operation);
      throw;
    }
  };
  return runtime::Poll{.is_over = std::move(is_over), .call = call, .cost = cost};
}

}  // namespace foothill::hccl
