// fmt, and formatters that are quick to compile. A unit that uses fmt's own for a string or a list, or that
// calls fmt::format_to, compiles much of that library again, which takes seconds. fmt::format does not.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace foothill {

// The base of a formatter that takes only "{}".
struct PlainFormatter {
  static constexpr auto parse(fmt::format_parse_context& context) { return context.begin(); }

  [[gnu::noinline]] static auto Write(std::string_view text, fmt::format_context& context) {
    return std::copy(text.begin(), text.end(), context.out());
  }
};

// What fmt::join gives.
template <class Range>
std::string Joined(const Range& items, std::string_view separator) {
  std::string text;
  std::string_view before;
  for (const auto& item : items)
    text.append(std::exchange(before, separator)).append(fmt::format("{}", item));
  return text;
}

// "[2, 3]"
struct IntegersFormatter : PlainFormatter {
  [[gnu::noinline]] static auto format(std::span<const int64_t> integers, fmt::format_context& context) {
    Write("[", context);
    for (size_t i = 0; i < integers.size(); ++i) {
      if (i > 0) Write(", ", context);
      Write(fmt::format_int(integers[i]).c_str(), context);
    }
    return Write("]", context);
  }
};

}  // namespace foothill

template <>
struct fmt::formatter<std::span<const int64_t>> : foothill::IntegersFormatter {};
template <>
struct fmt::formatter<std::vector<int64_t>> : foothill::IntegersFormatter {};
