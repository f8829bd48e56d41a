// What a task is going to do, as observers are told before the runtime checks it.
#pragma once

#include <memory>
#include <span>
#include <variant>

#include "core/region.h"

namespace foothill {
struct Plan;
}

namespace foothill::runtime {

struct Buffer;
struct GroupReplacement;
class Signal;
class Transfer;
struct ValueCondition;

// What an observer has made of a task's effects. It travels with the task, into graphs too. Only one observer
// may use it: the checker.
using Note = std::shared_ptr<void>;

namespace effect {

struct Operator {
  const Plan& plan;
  const Buffer& workspace;
  std::span<const Buffer> operands;
  int device;
};
// A copy or a set.
struct Copy {
  const Transfer& transfer;
  bool is_queued;
};
// A collective declares one of these for each of its buffers. The parts are addresses.
struct Access {
  const Buffer& buffer;
  std::span<const Span> parts;
  bool writes;
};
// All that another note holds, for calls that become one task.
struct Include {
  const Note& other;
};
struct WriteValue {
  void* address;
  uint64_t value;
};
struct WaitValue {
  void* address;
  const ValueCondition& condition;
};
// On the level of an external event.
struct WriteLevel {
  Signal& level;
  bool is_raised;
};
struct WaitLevel {
  Signal& level;
};
struct HostFunction {};
struct UpdateGroup {
  const GroupReplacement& replacement;
};

}  // namespace effect

using Effect = std::variant<effect::Operator, effect::Copy, effect::Access, effect::Include,
                            effect::WriteValue, effect::WaitValue, effect::WriteLevel, effect::WaitLevel,
                            effect::HostFunction, effect::UpdateGroup>;

}  // namespace foothill::runtime
