// The summary, for people.
#include <filesystem>

#include "core/format.h"
#include "observers/call_site.h"
#include "observers/summary/summary.h"

namespace foothill::summary {
namespace {

std::string InUnits(int64_t bytes) {
  auto amount = static_cast<double>(bytes);
  for (const char* unit : {"bytes", "KiB", "MiB", "GiB"}) {
    if (amount < 999.5) return fmt::format("{:.3g} {}", amount, unit);
    amount /= 1024;
  }
  return fmt::format("{:.3g} TiB", amount);
}

std::string MemoryVerdict(int64_t peak, Profile line) {
  const auto [least, most] = MemoryOfLine(line);
  if (peak > most) return fmt::format("is over its {}", InUnits(most));
  if (peak > least) return fmt::format("fits only the models with {}", InUnits(most));
  return fmt::format("fits in {}{}", InUnits(least), least < most ? " or more" : "");
}

std::string PlaceOf(const Entry& entry) {
  std::error_code ignored;
  const std::filesystem::path relative =
      std::filesystem::path(entry.file).lexically_proximate(std::filesystem::current_path(ignored));
  std::string place = relative.string().starts_with("..") ? entry.file : relative.string();
  if (entry.line > 0) place += fmt::format(":{}", entry.line);
  if (!entry.test.empty()) place += fmt::format(", in {}", entry.test);
  return entry.source.empty() ? place : fmt::format("{}: {}", place, entry.source);
}

// The first few in full, and the names of the rest.
std::string Section(const std::string& title, const Entries& entries, size_t in_full = 3) {
  std::string text = entries.all().empty() ? "" : fmt::format("  {}:\n", title);
  std::vector<std::string> others;
  for (size_t i = 0; const Entry& entry : entries.all()) {
    if (i++ >= in_full) {
      others.push_back(entry.name);
      continue;
    }
    text += fmt::format("    {}\n",
                        observers::Printable(entry.name + (entry.reason.empty() ? "" : ": ") + entry.reason));
    if (!entry.file.empty()) text += fmt::format("      at {}\n", observers::Printable(PlaceOf(entry)));
  }
  return others.empty() ? text
                        : fmt::format("{}    and {}\n", text, observers::Printable(Joined(others, ", ")));
}

}  // namespace

std::string Summary::ToTable() const {
  if (processes == 0) return "foothill: no process of this run used a device, so there is no summary\n";
  std::string text =
      fmt::format("foothill: summary of {} process{}{}{}\n", processes, processes == 1 ? "" : "es",
                  chips.empty() ? "" : ", run as ", observers::Printable(Joined(chips, " and ")));
  const auto row = [&](std::string_view line, std::string_view verdict, const std::string& memory) {
    text += fmt::format("  {:<14}{:<18}{}\n", line, verdict, memory);
  };
  row("Product line", "Takes every call", fmt::format("The peak of {} on a device", InUnits(peak_bytes)));
  for (size_t i = 0; i < lines.size(); ++i)
    row(ProfileName(kProductLines[i]), VerdictOn(i), MemoryVerdict(peak_bytes, kProductLines[i]));
  for (size_t i = 0; i < lines.size(); ++i) {
    text += Section(fmt::format("The {} refuses", ProfileName(kProductLines[i])), lines[i].refused);
    text +=
        Section(fmt::format("Unconfirmed on the {}", ProfileName(kProductLines[i])), lines[i].unconfirmed, 1);
  }
  text += Section("Foothill lacks", lacked) + Section("torch_npu computed on the host", computed_on_host);
  return fmt::format("{}{}\n", text, kWhatItCannotKnow);
}

}  // namespace foothill::summary
