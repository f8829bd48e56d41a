// What tells one call from another in the plan cache: all that a plan can depend on, and no address of data.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "operators/schema/operator.h"

namespace foothill::api {

// The operator, by its address; and as words the profile, the floating-point mode and each argument. Numbers
// go by their bits, so -0.0 is not 0.0 and a NaN equals itself.
class CallKey {
 public:
  // To compare more would take about as long as to plan.
  static constexpr size_t kMaxWords = 2048;

  CallKey(const ops::Operator& op, const ops::RawArgument* arguments);

  // True for a call that passes that limit, and so is never cached.
  bool empty() const { return size_ == 0; }
  const ops::Operator& op() const { return op_; }
  std::span<const uint64_t> words() const { return {words_.data(), size_}; }
  uint64_t hash() const { return hash_; }

 private:
  // The limit is tested only before each tensor, scalar, array and text. What lies between two tests fits in
  // this.
  static constexpr size_t kSlackWords = 256;

  const ops::Operator& op_;
  size_t size_ = 0;
  uint64_t hash_ = 0;
  std::array<uint64_t, kMaxWords + kSlackWords> words_;
};

}  // namespace foothill::api
