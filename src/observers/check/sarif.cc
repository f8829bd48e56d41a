#include "observers/check/sarif.h"

#include <sys/file.h>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/settings.h"

namespace foothill::check {
namespace {

using nlohmann::json;

// Viewers look for a file from the root of the checkout, which is where CI starts programs.
std::string UriOf(const std::string& file) {
  std::error_code ignored;
  const std::filesystem::path relative = std::filesystem::relative(file, ignored);
  const bool is_inside = !relative.empty() && *relative.begin() != "..";
  std::string uri = is_inside || !file.starts_with('/') ? "" : "file://";
  for (const unsigned char byte : is_inside ? relative.string() : file) {
    const bool is_plain = byte < 128 && (std::isalnum(byte) != 0 || std::strchr("/._-", byte) != nullptr);
    uri += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

json LocationOf(const Frame& frame) {
  json location;
  location["message"]["text"] = frame.Title();
  if (frame.line == 0) return location;
  location["physicalLocation"]["artifactLocation"]["uri"] = UriOf(frame.file);
  location["physicalLocation"]["region"]["startLine"] = frame.line;
  return location;
}

json ResultOf(const Shown& finding) {
  json result = {
      {"ruleId", finding.kind}, {"level", finding.level}, {"message", {{"text", finding.message}}}};
  for (const Shown::Stack& stack : finding.stacks) {
    json frames = json::array();
    for (const Frame& frame : stack.frames) frames.push_back({{"location", LocationOf(frame)}});
    result["stacks"].push_back({{"message", {{"text", stack.title}}}, {"frames", frames}});
    const auto in_source =
        std::ranges::find_if(stack.frames, [](const Frame& frame) { return frame.line > 0; });
    if (in_source == stack.frames.end()) continue;
    json location = LocationOf(*in_source);
    location["message"]["text"] = stack.title;
    result[result.contains("locations") ? "relatedLocations" : "locations"].push_back(location);
  }
  return result;
}

}  // namespace

void AddToSarif(const Shown* finding) {
  const std::string& path = settings::report_path.value();
  if (path.empty()) return;
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "a+e"), std::fclose);
  FH_CHECK(file && flock(fileno(file.get()), LOCK_EX) == 0, ACL_ERROR_INVALID_PARAM,
           "FOOTHILL_CHECK_REPORT is {:?}, which cannot be written: {}", path, std::strerror(errno));
  FH_CHECK(std::filesystem::is_regular_file(path), ACL_ERROR_INVALID_PARAM,
           "FOOTHILL_CHECK_REPORT is {:?}, which is not a regular file", path);
  json log =
      std::filesystem::file_size(path) > 0
          ? json::parse(file.get(), nullptr, /*allow_exceptions=*/false)
          : json::parse(
                R"({"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "foothill"}}, "results": []}]})");
  const json::json_pointer tool("/runs/0/tool/driver/name");
  const json::json_pointer results("/runs/0/results");
  FH_CHECK(log.contains(tool) && log[tool] == "foothill" && log[results].is_array(), ACL_ERROR_INVALID_PARAM,
           "FOOTHILL_CHECK_REPORT is {:?}, which holds something other than Foothill's report", path);
  if (finding != nullptr) log[results].push_back(ResultOf(*finding));
  const bool is_written =
      (std::ofstream(path) << log.dump(1, ' ', false, json::error_handler_t::replace) << '\n').flush().good();
  FH_CHECK(is_written, ACL_ERROR_INVALID_PARAM,
           "FOOTHILL_CHECK_REPORT is {:?}, which could not be written in full", path);
}

}  // namespace foothill::check
