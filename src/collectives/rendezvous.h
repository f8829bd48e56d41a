// How ranks find each other. Whoever makes a root info listens on a thread. Each rank tells it where it
// listens for every other, and when all have come, is told the same of them.
#pragma once

#include <vector>

#include "collectives/network.h"
#include "hccl/hccl_types.h"

namespace foothill::hccl {

// A communicator has two meshes, so that the ranks can still explain a failure of the one for data.
struct Addresses {
  PeerAddress messages;
  PeerAddress data;
};

HcclRootInfo StartRendezvous();

// It differs from one rendezvous to another, and is no secret.
uint64_t IdOf(const HcclRootInfo& info);

// Both lists have an entry for each rank. `device` is as the machine numbers it.
std::vector<Addresses> JoinRendezvous(const HcclRootInfo& info, const std::string& host, int device, int rank,
                                      const std::vector<Addresses>& ours);

}  // namespace foothill::hccl
