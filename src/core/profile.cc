#include "core/profile.h"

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

thread_local const Profile* scoped_profile = nullptr;

}  // namespace

Soc ParseSoc(std::string_view text) {
  if (SameWord(text, "unlimited")) return {.profile = Profile::kUnlimited};
  std::vector<std::string> known;
  for (const Series& series : kSeries) {
    for (const std::string_view model : SplitAtCommas(series.models)) {
      known.push_back(fmt::format("{}{}", series.prefix, model));
      if (SameWord(text, known.back())) return {series.line, known.back()};
    }
  }
  Fail(ACL_ERROR_INVALID_PARAM, "it must be unlimited or one of these chips: {}",
       fmt::to_string(fmt::join(known, ", ")));
}

std::string_view ProfileName(Profile profile) {
  constexpr std::array<std::string_view, 7> kNames = {"Ascend 910", "Ascend 310P", "Atlas A2", "Atlas A3",
                                                      "Ascend 950", "default",     "unlimited"};
  return kNames[static_cast<size_t>(profile)];
}

Profile CurrentProfile() { return scoped_profile != nullptr ? *scoped_profile : GetSettings().soc.profile; }

ScopedProfile::ScopedProfile(Profile profile)
    : profile_(profile), outer_(std::exchange(scoped_profile, &profile_)) {}

ScopedProfile::~ScopedProfile() { scoped_profile = outer_; }

}  // namespace foothill
