// Reading short values that people type.
#pragma once

#include <algorithm>
#include <cctype>
#include <charconv>
#include <numeric>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace foothill {

inline std::string_view Trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

// Equal but for letter case and the spaces around `typed`.
inline bool SameWord(std::string_view typed, std::string_view word) {
  const auto lower = [](unsigned char c) { return std::tolower(c); };
  return std::ranges::equal(Trim(typed), word, {}, lower, lower);
}

// How many letters must be added, dropped or changed to make one the other, whatever their case.
inline size_t Typos(std::string_view typed, std::string_view word) {
  std::vector<size_t> to_prefix(word.size() + 1);
  std::iota(to_prefix.begin(), to_prefix.end(), 0);
  for (const unsigned char letter : typed) {
    size_t before_both = to_prefix[0]++;
    for (size_t i = 1; i <= word.size(); ++i) {
      const size_t changed = before_both + (std::tolower(letter) != std::tolower(word[i - 1]) ? 1 : 0);
      before_both = std::exchange(to_prefix[i], std::min({changed, to_prefix[i] + 1, to_prefix[i - 1] + 1}));
    }
  }
  return to_prefix.back();
}

inline std::vector<std::string_view> SplitAtCommas(std::string_view text) {
  std::vector<std::string_view> items;
  for (size_t begin = 0; begin <= text.size(); begin += items.back().size() + 1) {
    items.push_back(text.substr(begin, text.find(',', begin) - begin));
  }
  return items;
}

// Nothing unless the whole text is one number.
template <class Number>
std::optional<Number> ParseNumber(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace foothill
