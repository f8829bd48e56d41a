#include "core/suppressions.h"

#include <fmt/ranges.h>
#include <fnmatch.h>

#include <filesystem>
#include <fstream>

#include "core/error.h"
#include "core/text.h"

namespace foothill {
namespace {

// As with the sanitizers, it matches anywhere unless it has ^ or $, and only * is special.
std::string WildcardOf(std::string_view pattern) {
  std::string wildcard = pattern.starts_with('^') ? "" : "*";
  const bool has_end = pattern.ends_with('$');
  pattern.remove_prefix(pattern.starts_with('^') ? 1 : 0);
  pattern.remove_suffix(has_end ? 1 : 0);
  for (const char letter : pattern) wildcard += letter == '*' ? "*" : std::string{'\\', letter};
  return has_end ? wildcard : wildcard + '*';
}

Suppression ParseSuppression(std::string_view line, int number) {
  const size_t colon = line.find(':');
  FH_REQUIRE(colon != std::string_view::npos && colon + 1 < line.size(),
             "its line {} is {:?}, and not KIND:PATTERN", number, line);
  const std::string_view kind = Trim(line.substr(0, colon));
  const auto* found =
      std::ranges::find_if(kFindingKinds, [&](const char* known) { return SameWord(kind, known); });
  FH_REQUIRE(kind == "*" || found != kFindingKinds.end(),
             "its line {} has the kind {:?}, and not * or one of {}", number, kind,
             fmt::to_string(fmt::join(kFindingKinds, ", ")));
  return {kind == "*" ? std::nullopt : std::optional<size_t>(found - kFindingKinds.begin()),
          WildcardOf(Trim(line.substr(colon + 1)))};
}

}  // namespace

bool Suppression::Matches(size_t finding_kind, const std::string& frame) const {
  return kind.value_or(finding_kind) == finding_kind && fnmatch(wildcard.c_str(), frame.c_str(), 0) == 0;
}

std::vector<Suppression> ReadSuppressions(std::string_view path) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  std::ifstream file{std::string(path)};
  FH_REQUIRE(file && !std::filesystem::is_directory(path), "it cannot be read");
  std::vector<Suppression> all;
  int number = 0;
  for (std::string whole; std::getline(file, whole);) {
    if (++number == 1 && whole.starts_with(kByteOrderMark)) whole.erase(0, kByteOrderMark.size());
    FH_REQUIRE(whole.find('\0') == std::string::npos && Trim(whole).find('\r') == std::string::npos,
               "it must be text in UTF-8, with lines that end in LF or CRLF");
    const std::string_view line = Trim(std::string_view(whole).substr(0, whole.find(" # ")));
    if (!line.empty() && !line.starts_with('#')) all.push_back(ParseSuppression(line, number));
  }
  return all;
}

}  // namespace foothill
