#include "core/profile.h"

#include <dlfcn.h>

#include <utility>
#include <vector>

#include "core/error.h"
#include "core/settings.h"
#include "core/text.h"

namespace foothill {
namespace {

struct Series {
  Profile line;
  std::string_view prefix;
  std::string_view models;
};

constexpr std::array<Series, 6> kSeries = {{
    {Profile::k910, "Ascend910", "A,B,ProA,ProB,PremiumA"},
    {Profile::k310P, "Ascend310P", "1,3,5,7"},
    {Profile::kA2, "Ascend910B", "1,2,2C,3,4,4-1"},
    {Profile::kA3, "Ascend910_", "9362,9363,9372,9381,9382,9391,9392"},
    {Profile::k950, "Ascend950PR_", "950z,9579,957b,957bx,957c,957d,9589,958b,9599"},
    {Profile::k950, "Ascend950DT_",
     "950x,950y,9571,9572,9573,9574,9575,9576,9577,9578,9581,9582,9583,9584,9585,9586,9587,9588,"
     "9581x,9582x,9591,9592,9595,9596,95A1,95A2"},
}};

// The first entry that a chip's name starts with is its own. So a model whose figures are not published gets
// those of a neighbour.
constexpr std::array<std::pair<std::string_view, Hardware>, 10> kHardware = {{
    {"Ascend910B1", {24, 48, 6, 192}},
    {"Ascend910B2", {24, 48, 6, 192}},
    {"Ascend910B3", {20, 40, 6, 192}},
    {"Ascend910_936", {20, 40, 6, 192}},
    {"Ascend910_937", {20, 40, 6, 192}},
    {"Ascend910_", {24, 48, 6, 192}},
    {"Ascend950PR_957", {28, 56, 7, 128}},
    {"Ascend950PR_959", {36, 72, 6, 128}},
    {"Ascend950", {32, 64, 6, 128}},
    {"Ascend310P", {8, 7, 7, 16}},
}};
constexpr Hardware kUsualHardware{20, 40, 6, 96};

thread_local const Profile* scoped_profile = nullptr;

}  // namespace

bool HasTorchAdapter() {
  void* adapter = dlopen("libtorch_npu.so", RTLD_LAZY | RTLD_NOLOAD);
  if (adapter != nullptr) dlclose(adapter);
  return adapter != nullptr;
}

Hardware Soc::hardware() const {
  for (const auto& [start, figures] : kHardware) {
    if (name.starts_with(start)) return figures;
  }
  return kUsualHardware;
}

int64_t Soc::memory_bytes() const {
  constexpr int64_t kGiB = int64_t{1} << 30;
  if (profile == Profile::k310P) return 24'000'000'000;
  if (profile == Profile::k950) return 128 * kGiB;
  return profile == Profile::k910 || name == "Ascend910B4" ? 32 * kGiB : 64 * kGiB;
}

std::pair<int64_t, int64_t> MemoryOfLine(Profile line) {
  std::vector<int64_t> sizes;
  for (const Series& series : kSeries) {
    for (const std::string_view model : SplitAtCommas(series.models)) {
      if (series.line == line)
        sizes.push_back(Soc{line, fmt::format("{}{}", series.prefix, model)}.memory_bytes());
    }
  }
  return {std::ranges::min(sizes), std::ranges::max(sizes)};
}

const Soc& ProcessSoc() { return settings::soc.value(); }

Soc ParseSoc(std::string_view text) {
  if (SameWord(text, "unlimited")) return {.profile = Profile::kUnlimited};
  std::vector<std::string> known;
  for (const Series& series : kSeries) {
    for (const std::string_view model : SplitAtCommas(series.models)) {
      known.push_back(fmt::format("{}{}", series.prefix, model));
      if (SameWord(text, known.back())) return {series.line, known.back()};
    }
  }
  const std::string chips = Joined(known, ", ");
  known.emplace_back("unlimited");
  constexpr size_t kLongestName = 40;
  const auto typos = [&](const std::string& name) { return Typos(Trim(text).substr(0, kLongestName), name); };
  Fail(ACL_ERROR_INVALID_PARAM,
       "it must be unlimited or a chip. The nearest name is {}, and the chips are: {}",
       *std::ranges::min_element(known, {}, typos), chips);
}

std::string_view ProfileName(Profile profile) {
  constexpr std::array<std::string_view, 7> kNames = {"Ascend 910", "Ascend 310P", "Atlas A2", "Atlas A3",
                                                      "Ascend 950", "default",     "unlimited"};
  return kNames[static_cast<size_t>(profile)];
}

Profile CurrentProfile() { return scoped_profile != nullptr ? *scoped_profile : ProcessSoc().profile; }

ScopedProfile::ScopedProfile(Profile profile)
    : profile_(profile), outer_(std::exchange(scoped_profile, &profile_)) {}

ScopedProfile::~ScopedProfile() { scoped_profile = outer_; }

}  // namespace foothill
