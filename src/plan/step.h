// What every kind of step must answer. Footprints, staging, the workspace and the trace use nothing else.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "core/view.h"

namespace foothill {

inline constexpr int kWorkspaceSlot = 0;
inline constexpr int kConstantSlot = 1;  // Plan::constants.
inline constexpr int kFirstOperandSlot = 2;

using Byte = uint8_t;

// Of every allocation on a device. The vendor promises 64, but its chips give this, and programs rely on it.
inline constexpr int64_t kAllocationAlignment = 512;

// The address of each slot.
using Addresses = std::span<Byte* const>;

inline Byte* Resolve(Addresses addresses, Place place) { return addresses[place.slot] + place.offset; }

std::string ToString(Place place);

// Memory that a step uses: `width` bytes at each position of some loops. It points into the step, so that a
// pass can send the step elsewhere.
struct Operand {
  enum class Use : uint8_t { kRead, kWritten, kUpdated };
  struct Stride {
    int64_t count;
    int64_t* step;
  };

  static Operand Of(View& view, Use use);

  Use use;
  Place* place;
  int64_t width;
  FixedVector<Stride, kMaxAxes> strides;
  // False if data on the device picks the positions that are used.
  bool certain = true;
  // Whether the step reads a position before it writes that of another such operand. Two of these may then be
  // the very same view.
  bool pointwise = false;
};

using OperandVisitor = std::function<void(const Operand&)>;

struct Work {
  int64_t written_bytes;
  int64_t cost;  // As the bytes that could be copied in the same time.
};

// `count` items of `each`, up to a bound at which the sums of a plan cannot overflow.
inline int64_t Amount(int64_t count, int64_t each) { return std::min(count, int64_t{1} << 40) * each; }

template <class S>
concept IsStep = requires(S step, const S fixed, const OperandVisitor& visit) {
  { S::kName } -> std::convertible_to<const char*>;
  step.ForEachOperand(visit);  // Those that it reads come first.
  { fixed.work() } -> std::same_as<Work>;
  { fixed.CanFail() } -> std::same_as<bool>;  // On bad counts or indices.
  { fixed.Details() } -> std::same_as<std::string>;
};

}  // namespace foothill
