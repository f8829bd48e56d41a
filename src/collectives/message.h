// What ranks tell each other, beside their data.
#pragma once

#include <array>
#include <string_view>

#include "collectives/rendezvous.h"
#include "hccl/hccl_types.h"

namespace foothill::hccl {

// Between two ranks, the n-th call on a channel meets the other's n-th on the opposite one.
enum class Channel : uint8_t { kCollectives, kSends, kReceives };

inline Channel Opposite(Channel channel) {
  return channel == Channel::kSends      ? Channel::kReceives
         : channel == Channel::kReceives ? Channel::kSends
                                         : channel;
}

struct Message {
  enum class Kind : uint8_t {
    kHeader,        // The sender has got to a call. No data moves until both sides have compared these.
    kStall,         // It has been waiting for a while: see deadlock.h.
    kFailure,       // Its communicator has failed, and so must ours.
    kGoodbye,       // It destroys its communicator.
    kIntroduction,  // Its addresses, for the sub-communicator `number`.
  };

  void SetText(std::string_view given) { given.copy(text.data(), text.size() - 1); }

  Kind kind;
  Channel channel = Channel::kCollectives;
  bool is_host_waiting = false;
  int32_t value = 0;    // The depth of a stall, or the status of a failure.
  uint64_t number = 0;  // Of the call on its channel.
  uint64_t replay = 0;  // How often a graph has run it before.
  // Hashes of what it gives to the receiver, and of what it expects back.
  uint64_t offer = 0;
  uint64_t expectation = 0;
  std::array<uint64_t, 3> issued{};  // For each channel, how many calls its host has made.
  Addresses addresses{};
  std::array<char, 700> text{};
};

}  // namespace foothill::hccl
