#include "observers/summary/summary.h"

#include "core/format.h"
#include "core/json.h"
#include "core/text.h"

namespace foothill::summary {
namespace {

std::string JsonOf(const Entries& entries) {
  std::vector<std::string> objects;
  for (const Entry& entry : entries.all())
    objects.push_back(
        fmt::format(R"({{"name": {}, "reason": {}, "file": {}, "line": {}, "source": {}, "test": {}}})",
                    Json::Quote(entry.name), Json::Quote(entry.reason), Json::Quote(entry.file), entry.line,
                    Json::Quote(entry.source), Json::Quote(entry.test)));
  return fmt::format("[{}]", Joined(objects, ", "));
}

class SummaryReader {
 public:
  explicit SummaryReader(std::string_view text) : json_(text) {}

  bool Has(const std::string& pointer) const { return json_.TextAt(pointer.c_str()).has_value(); }
  std::string Text(const std::string& pointer) const { return json_.TextAt(pointer.c_str()).value_or(""); }
  int64_t Number(const std::string& pointer) const { return ParseNumber<int64_t>(Text(pointer)).value_or(0); }

  Entries List(const std::string& pointer) const {
    Entries entries;
    for (int i = 0; Has(fmt::format("{}/{}", pointer, i)); ++i) {
      const std::string at = fmt::format("{}/{}/", pointer, i);
      entries.Add({Text(at + "name"), Text(at + "reason"), Text(at + "file"),
                   static_cast<int>(Number(at + "line")), Text(at + "source"), Text(at + "test")});
    }
    return entries;
  }

 private:
  Json json_;
};

}  // namespace

bool Entries::Has(std::string_view name) const { return std::ranges::count(all_, name, &Entry::name) > 0; }

void Entries::Add(const Entry& entry) {
  if (!Has(entry.name)) all_.push_back(entry);
}

void Summary::Merge(const Summary& other) {
  const auto merge = [](Entries& to, const Entries& from) {
    for (const Entry& entry : from.all()) to.Add(entry);
  };
  chips.insert(other.chips.begin(), other.chips.end());
  peak_bytes = std::max(peak_bytes, other.peak_bytes);
  for (size_t i = 0; i < lines.size(); ++i) {
    merge(lines[i].refused, other.lines[i].refused);
    merge(lines[i].unconfirmed, other.lines[i].unconfirmed);
  }
  merge(lacked, other.lacked);
  merge(computed_on_host, other.computed_on_host);
}

// Of what Foothill lacks, nothing is known.
std::string_view Summary::VerdictOn(size_t line) const {
  if (!lines[line].refused.all().empty()) return "no";
  return lines[line].unconfirmed.all().empty() && lacked.all().empty() && processes > 0 ? "yes"
                                                                                        : "unconfirmed";
}

std::optional<Summary> Summary::FromJson(std::string_view text) {
  try {
    const SummaryReader json(text);
    if (!json.Has("/foothill_summary")) return std::nullopt;
    Summary summary{json.Text("/run"), static_cast<int>(json.Number("/processes"))};
    for (int i = 0; json.Has(fmt::format("/chips/{}", i)); ++i)
      summary.chips.insert(json.Text(fmt::format("/chips/{}", i)));
    summary.peak_bytes = json.Number("/peak_device_bytes");
    for (size_t i = 0; i < summary.lines.size(); ++i)
      summary.lines[i] = {json.List(fmt::format("/product_lines/{}/refused", i)),
                          json.List(fmt::format("/product_lines/{}/unconfirmed", i))};
    summary.lacked = json.List("/lacked");
    summary.computed_on_host = json.List("/computed_on_host");
    return summary;
  } catch (const std::invalid_argument&) {
    return std::nullopt;
  }
}

std::string Summary::ToJson() const {
  std::vector<std::string> names;
  for (const std::string& chip : chips) names.push_back(Json::Quote(chip));
  std::vector<std::string> objects;
  for (size_t i = 0; i < lines.size(); ++i) {
    const auto [least, most] = MemoryOfLine(kProductLines[i]);
    objects.push_back(fmt::format(
        R"({{"name": "{}", "takes_every_call": "{}", "least_memory_bytes": {}, "most_memory_bytes": {}, "refused": {}, "unconfirmed": {}}})",
        ProfileName(kProductLines[i]), VerdictOn(i), least, most, JsonOf(lines[i].refused),
        JsonOf(lines[i].unconfirmed)));
  }
  return Json(
             fmt::format(
                 R"({{"foothill_summary": 1, "run": {}, "processes": {}, "chips": [{}], "peak_device_bytes": {}, )"
                 R"("product_lines": [{}], "lacked": {}, "computed_on_host": {}, "limits": {}}})",
                 Json::Quote(run), processes, Joined(names, ", "), peak_bytes, Joined(objects, ", "),
                 JsonOf(lacked), JsonOf(computed_on_host), Json::Quote(kWhatItCannotKnow)))
      .ToString();
}

}  // namespace foothill::summary
