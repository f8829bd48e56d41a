#include "check/report.h"

#include <array>
#include <cstdio>
#include <set>
#include <tuple>

#include "check/mode.h"
#include "runtime/immortal.h"

namespace foothill::check {
namespace {

struct Tally {
  std::set<std::tuple<Fault, std::string_view, std::string_view, const Site*, const Site*>> seen;
  int64_t errors = 0;
  int64_t warnings = 0;
  int64_t repeats = 0;
  std::string first_failure;
};

// For a finding that has been reported.
struct Refusal : Error {
  using Error::Error;
};

// Sound programs expect some failures: they probe, time out, and run out of memory.
bool IsRoutine(const Error& error) {
  const int status = error.status();
  return !error.leaves(Leaves::kMessage) || status == ACL_ERROR_REPEAT_FINALIZE ||
         status == ACL_ERROR_RT_STREAM_SYNC_TIMEOUT || status == ACL_ERROR_RT_EVENT_SYNC_TIMEOUT ||
         status == ACL_ERROR_RT_MEMORY_ALLOCATION;
}

bool IsError(Fault fault) { return fault < Fault::kUninitialized; }

std::string TensorDescription(const Finding& finding) {
  return fmt::format("{}: {}{}{}", finding.sides[0].site->call, finding.argument,
                     *finding.argument.parameter == '\0' ? "" : " ", finding.text);
}

std::string Headline(const Finding& finding) {
  constexpr std::array kNames = {
      "out-of-bounds", "use-after-free", "unsynchronized", "dead-handle", "host-pointer",
      "workspace",     "uninitialized",  "portability",    "failed-call", "leak"};
  return fmt::format("{}[{}]: {}", IsError(finding.fault) ? "error" : "warning",
                     kNames[static_cast<size_t>(finding.fault)], TensorDescription(finding));
}

std::string Count(int64_t count, const char* noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace

void Report(const Finding& finding) {
  const Lock lock;
  auto& tally = runtime::Immortal<Tally>();
  const std::vector<Side>& sides = finding.sides;
  const Site* other = sides.size() > 1 ? sides[1].site : nullptr;
  if (!tally.seen.emplace(finding.fault, finding.rule, finding.argument.parameter, sides[0].site, other)
           .second) {
    ++tally.repeats;
    return;
  }
  ++(IsError(finding.fault) ? tally.errors : tally.warnings);
  if (tally.first_failure.empty() && (IsError(finding.fault) || finding.fault == Fault::kFailedCall))
    tally.first_failure = TensorDescription(finding);
  std::string text = fmt::format("foothill: {}\n", Headline(finding));
  for (const Side& side : sides)
    text += fmt::format("  {} by {}:\n{}", side.deed, side.site->call, side.site->Frames());
  std::fputs(text.c_str(), stderr);
}

void Refuse(const Finding& finding) {
  Report(finding);
  throw Refusal(ACLNN_ERR_PARAM_INVALID,
                fmt::format("refused by FOOTHILL_CHECK: {} {}", finding.argument, finding.text));
}

void ReportFailure(const Error& error) noexcept {
  if (dynamic_cast<const Refusal*>(&error) != nullptr || IsRoutine(error)) return;
  try {
    Report({Fault::kFailedCall, {}, error.what(), {{"refused", Site::Here()}}});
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
  for (const Group& group : groups_) {
    const std::string size = group.bytes > 0 ? fmt::format(" ({} bytes)", group.bytes) : "";
    check::Report({Fault::kLeak,
                   {},
                   fmt::format("{}{} still alive at exit", Count(group.count, group.kind), size),
                   {{"made", group.made}}});
  }
  // A program that gives up leaks all it had, and that list would bury the reason.
  const std::string& failure = runtime::Immortal<Tally>().first_failure;
  if (!groups_.empty() && !failure.empty())
    std::fprintf(stderr, "foothill: note: the leaks may follow from the first failure: %s\n",
                 failure.c_str());
}

void ForgetFindings() { runtime::Immortal<Tally>() = {}; }

bool HasErrors() { return runtime::Immortal<Tally>().errors > 0; }

void PrintSummary() {
  const auto& tally = runtime::Immortal<Tally>();
  if (tally.seen.empty()) return;
  const std::string repeats =
      tally.repeats > 0 ? fmt::format(", and {} of those", Count(tally.repeats, "repeat")) : "";
  std::fputs(fmt::format("foothill: summary: {}, {}{}\n", Count(tally.errors, "error"),
                         Count(tally.warnings, "warning"), repeats)
                 .c_str(),
             stderr);
}

}  // namespace foothill::check
