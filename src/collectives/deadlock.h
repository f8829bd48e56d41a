// Tells a deadlock from a slow rank.
//
// A device that has waited for a while, and can do nothing else, keeps telling all its peers the depth of its
// stall: one more than the least depth of those that it waits for. A rank that is busy, or whose host may yet
// make the missing call, has depth 0. So a depth cannot pass the distance to such a rank, and if there is
// none, it grows without end.
#pragma once

#include "collectives/operation.h"

namespace foothill::hccl {

// The header of one peer that an operation waits for.
struct MissingHeader {
  std::shared_ptr<const Operation> operation;
  const Operation::Terms* terms;
};

// For as long as it lasts, one stream of a device is at work on operations.
class Stall {
 public:
  static constexpr Timeout kHeartbeat{100};

  explicit Stall(int device);
  Stall(const Stall&) = delete;
  Stall& operator=(const Stall&) = delete;
  ~Stall();

  // The stream waits for nobody now.
  void Clear();
  // For each heartbeat while it waits. At a deadlock it fails the communicators.
  void Heartbeat(std::vector<MissingHeader> missing);

 private:
  static int DepthOf(const MissingHeader& header);
  // The least of all that the device lacks, or nothing if it is doing something.
  std::optional<int> DepthOfAwaited() const;

  const int device_;
  std::vector<MissingHeader> missing_;
};

}  // namespace foothill::hccl
