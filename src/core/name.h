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
struct fmt::formatter<foothill::Name> : formatter<string_view> {
  static auto format(const foothill::Name& name, format_context& context) {
    if (name.index < 0) return fmt::format_to(context.out(), "{}", name.parameter);
    return fmt::format_to(context.out(), "{}[{}]", name.parameter, name.index);
  }
};
