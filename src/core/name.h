#pragma once

#include <cstdint>

#include "core/error.h"

namespace foothill {

// An argument as its caller spells it: "self", or "tensors[17]". It becomes text only in a message.
struct Name {
  const char* parameter = "";
  int64_t index = -1;
};

}  // namespace foothill

template <>
struct fmt::formatter<foothill::Name> : foothill::PlainFormatter {
  static auto format(const foothill::Name& name, format_context& context) {
    if (name.index < 0) return Write(name.parameter, context);
    return Write(fmt::format("{}[{}]", name.parameter, name.index), context);
  }
};
