#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

namespace foothill::check {

// A place in the client's program from which it calls the API. Equal sites are one object, which lasts
// forever.
struct Site {
  // Of the call that this thread is in.
  static const Site* Here();

  // One line for each of the client's frames, innermost first.
  std::string Frames() const;
  bool operator<(const Site& other) const {
    return std::tie(stack, call) < std::tie(other.stack, other.call);
  }

  std::string call;
  std::vector<uintptr_t> stack;
};

}  // namespace foothill::check
