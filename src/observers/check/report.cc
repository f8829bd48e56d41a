#include "observers/check/report.h"

#include <array>
#include <cstdio>
#include <tuple>

#include "core/settings.h"
#include "observers/check/mode.h"
#include "observers/check/sarif.h"
#include "runtime/immortal.h"

namespace foothill::check {
namespace {

struct Tally {
  // For each finding, whether it stands or is suppressed.
  std::map<std::tuple<Fault, std::string_view, std::string_view, const Site*, const Site*>, bool> seen;
  std::map<std::pair<Fault, const Site*>, bool> suppressed;
  int64_t errors = 0;
  int64_t warnings = 0;
  int64_t repeats = 0;
  std::string first_failure;
};

// For a finding that has been reported.
struct Refusal : Error {
  explicit Refusal(const Finding& finding)
      : Error(ACLNN_ERR_PARAM_INVALID,
              fmt::format("refused by FOOTHILL_CHECK: {} {}", finding.argument, finding.text)) {}
};

// Sound programs expect some failures: they probe, time out, and run out of memory.
bool IsRoutine(const Error& error) {
  const int status = error.status();
  return !error.leaves(Leaves::kMessage) || status == ACL_ERROR_REPEAT_FINALIZE ||
         status == ACL_ERROR_RT_STREAM_SYNC_TIMEOUT || status == ACL_ERROR_RT_EVENT_SYNC_TIMEOUT ||
         status == ACL_ERROR_RT_MEMORY_ALLOCATION;
}

bool IsError(const Finding& finding) { return finding.fault < Fault::kUninitialized && !finding.is_doubtful; }

std::string Description(const Finding& finding) {
  return fmt::format("{}: {}{}{}", finding.sides[0].site->call, finding.argument,
                     *finding.argument.parameter == '\0' ? "" : " ", finding.text);
}

std::string Count(int64_t count, const char* noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

// How a framework uses the API is not its user's to mend, and it raises its own errors for calls that fail.
bool IsFrameworksOwn(const Finding& finding) {
  const Site& site = *finding.sides[0].site;
  if (finding.fault == Fault::kPortability)
    return finding.rule.starts_with("layout") && site.IsInOthersLibrary();
  // torch_npu pads the outputs of an all-gather before anything has filled them.
  if (finding.fault == Fault::kUninitialized) return site.is_in_package && site.call == "aclnnConstantPadNd";
  return finding.fault >= Fault::kFailedCall && site.is_in_package;
}

void Print(const Finding& finding) {
  Shown shown{IsError(finding) ? "error" : "warning",
              kFindingKinds[static_cast<size_t>(finding.fault)],
              Description(finding),
              {}};
  std::string text = fmt::format("foothill: {}[{}]: {}\n", shown.level, shown.kind, shown.message);
  for (const auto [deed, site] : finding.sides) {
    const char* thread = site->python.is_on_autograd_thread ? ", on the autograd thread" : "";
    const Shown::Stack& stack = shown.stacks.emplace_back(
        Shown::Stack{fmt::format("{} by {}{}", deed, site->call, thread), site->Frames()});
    text += fmt::format("  {}:\n", stack.title);
    for (const Frame& frame : stack.frames) {
      text += fmt::format("    #{} {}\n", &frame - stack.frames.data(), frame.Title());
      if (!frame.source.empty()) text += fmt::format("         {}\n", frame.source);
    }
  }
  std::fputs(text.c_str(), stderr);
  try {
    AddToSarif(&shown);
  } catch (const Error& error) {
    std::fprintf(stderr, "foothill: %s\n", error.what());
  }
}

}  // namespace

bool IsSuppressed(Fault fault, const Site& site) {
  if (settings::suppressions.value().empty()) return false;
  const Lock lock;
  const auto [entry, is_new] = runtime::Immortal<Tally>().suppressed.try_emplace({fault, &site});
  if (!is_new) return entry->second;
  std::vector<std::string> names = {site.call};
  for (const Frame& frame : site.Frames())
    names.insert(names.end(), {frame.function, frame.file, frame.Title()});
  for (const Suppression& suppression : settings::suppressions.value()) {
    for (const std::string& name : names)
      entry->second |= suppression.Matches(static_cast<size_t>(fault), name);
  }
  return entry->second;
}

bool Report(const Finding& finding) {
  const Lock lock;
  auto& tally = runtime::Immortal<Tally>();
  const std::vector<Side>& sides = finding.sides;
  const Site* other = sides.size() > 1 ? sides[1].site : nullptr;
  const auto [entry, is_new] =
      tally.seen.try_emplace({finding.fault, finding.rule, finding.argument.parameter, sides[0].site, other});
  bool& stands = entry->second;
  if (!is_new) {
    tally.repeats += stands ? 1 : 0;
    return stands;
  }
  stands = !IsFrameworksOwn(finding) && std::ranges::none_of(sides, [&](const Side& side) {
    return IsSuppressed(finding.fault, *side.site);
  });
  if (!stands) return false;
  ++(IsError(finding) ? tally.errors : tally.warnings);
  if (tally.first_failure.empty() && (IsError(finding) || finding.fault == Fault::kFailedCall))
    tally.first_failure = Description(finding);
  Print(finding);
  return true;
}

void Refuse(const Finding& finding) {
  if (Report(finding) && IsError(finding) && settings::check_refuses.value()) throw Refusal(finding);
}

void RefuseAlways(const Finding& finding) {
  Report(finding);
  throw Refusal(finding);
}

void ReportFailure(const Error& error) noexcept {
  if (dynamic_cast<const Refusal*>(&error) != nullptr || IsRoutine(error) || !Enabled()) return;
  try {
    const char* whose = error.blame() == Blame::kCaller ? "" : WordingOf(error.blame());
    Report({Fault::kFailedCall, {}, std::string(whose) + error.what(), {{"refused", Site::Here()}}});
  } catch (const std::bad_alloc&) {  // The caller still gets the status.
  }
}

void Leaks::Add(const Site* made, const char* kind, int64_t bytes) {
  const auto [entry, is_new] = index_.try_emplace(made, groups_.size());
  if (is_new) groups_.push_back({made, kind, 0, 0});
  ++groups_[entry->second].count;
  groups_[entry->second].bytes += bytes;
}

void Leaks::Report() const {
  bool has_any = false;
  for (const Group& group : groups_) {
    const std::string size = group.bytes > 0 ? fmt::format(" ({} bytes)", group.bytes) : "";
    has_any |= check::Report({Fault::kLeak,
                              {},
                              fmt::format("{}{} still alive at exit", Count(group.count, group.kind), size),
                              {{"made", group.made}}});
  }
  // A program that gives up leaks all it had, and that list would bury the reason.
  const std::string& failure = runtime::Immortal<Tally>().first_failure;
  if (has_any && !failure.empty())
    std::fprintf(stderr, "foothill: note: the leaks may follow from the first failure: %s\n",
                 failure.c_str());
}

void ForgetFindings() { runtime::Immortal<Tally>() = {}; }

bool HasFailed() {
  const auto& tally = runtime::Immortal<Tally>();
  return tally.errors > 0 || (tally.warnings > 0 && settings::check_is_strict.value());
}

void PrintSummary() {
  const auto& tally = runtime::Immortal<Tally>();
  if (tally.errors + tally.warnings == 0) return;
  const std::string repeats =
      tally.repeats > 0 ? fmt::format(", and {} of those", Count(tally.repeats, "repeat")) : "";
  std::fputs(fmt::format("foothill: summary: {}, {}{}\n", Count(tally.errors, "error"),
                         Count(tally.warnings, "warning"), repeats)
                 .c_str(),
             stderr);
}

}  // namespace foothill::check
